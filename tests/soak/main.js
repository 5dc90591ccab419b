// Usage: node tests/soak/main.js MINUTES, with the server in $CAVECAST_BUILD. See scripts/soak.
import { growth, soak } from './soak.js';

const WARMED_UP_MINUTES = 5;

const minutes = Number(process.argv[2]);
if (!(minutes > 0 && minutes <= 1440)) {
  console.error('MINUTES must be a number above 0 and at most 1440');
  process.exit(2);
}

const { rssKb, counts } = await soak(minutes * 60, (second, kb) =>
  console.log(`${second.toFixed(0).padStart(5)} s  RSS ${kb} KB`),
);
console.log(JSON.stringify(counts));
console.log('No sanitizer report, and a clean exit');
if (minutes < WARMED_UP_MINUTES) {
  console.log(`Memory is judged only in a run of ${WARMED_UP_MINUTES} minutes or more`);
} else {
  const { earlyKb, lateKb, flat } = growth(rssKb);
  console.log(`Median RSS: ${earlyKb} KB in the second quarter, ${lateKb} KB in the last`);
  console.log(flat ? 'Memory is flat' : 'Memory is NOT flat');
  process.exitCode = flat ? 0 : 1;
}
