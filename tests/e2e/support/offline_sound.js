// Renders an overlay's sound offline, and measures it.

/**
 * For page.evaluate. It defines `renderSound(kind, seconds, step)`, which calls `step(time, feeds)`
 * twenty times a rendered second, and resolves with the sample peak in dBFS, the integrated loudness
 * in LUFS (ITU-R BS.1770), and the loudness of each tenth of a second, which is at least -100.
 */
export function offerRenderer() {
  const RATE = 48000;
  /** The two stages of K-weighting at that rate, as b0, b1, b2, a1 and a2. */
  const STAGES = [
    [1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585],
    [1, -2, 1, -1.99004745483398, 0.99007225036621],
  ];
  const lufs = (power) => Math.max(-100, 10 * Math.log10(power) - 0.691);
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

  function filter(samples, [b0, b1, b2, a1, a2]) {
    let [first, second] = [0, 0];
    for (let i = 0; i < samples.length; i++) {
      const out = b0 * samples[i] + first;
      first = b1 * samples[i] - a1 * out + second;
      second = b2 * samples[i] - a2 * out;
      samples[i] = out;
    }
  }

  function measure(buffer) {
    const tenths = new Array(Math.ceil(buffer.duration * 10)).fill(0);
    let peak = 0;
    for (const samples of [buffer.getChannelData(0), buffer.getChannelData(1)]) {
      for (const sample of samples) peak = Math.max(peak, Math.abs(sample));
      for (const stage of STAGES) filter(samples, stage);
      samples.forEach(
        (value, i) => (tenths[Math.floor((10 * i) / RATE)] += value ** 2 / (RATE / 10)),
      );
    }
    const blocks = tenths.slice(3).map((_, i) => mean(tenths.slice(i, i + 4)));
    const heard = blocks.filter((power) => lufs(power) > -70);
    const gate = mean(heard) / 10;
    const loudness = lufs(mean(heard.filter((power) => power > gate)));
    return { peak: 20 * Math.log10(peak), loudness, tenths: tenths.map(lufs) };
  }

  window.renderSound = async (kind, seconds, step) => {
    const { View } = await importModule('wire/view.js');
    const { mixBroadcast } = await importModule('widgets/broadcast/sound.js');
    const context = new OfflineAudioContext(2, seconds * RATE, RATE);
    const feed = (view) => ({ view, roomMs: () => view.timeMs });
    const feeds = { event: feed(new View()), stream: feed(new View()) };
    const advance = mixBroadcast(context, kind, feeds, new AbortController().signal);
    for (let count = 0; count < seconds * 20; count++) {
      context.suspend(count / 20).then(() => {
        step(count / 20, feeds);
        advance();
        context.resume();
      });
    }
    return measure(await context.startRendering());
  };
}
