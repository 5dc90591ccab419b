// Machines, and the switches that work them.
import {
  frames,
  mirror,
  overlay,
  recolor,
  repaint,
  turn,
} from '../../../../engine/render/sprite.js';

/** @import { Sprite } from '../../../../engine/render/sprite.js' */

export const BLADDERS = frames(`
  ................ ................
  ................ ................
  ......DDDD...... ................
  ....DD((((CC.... .....DDDDDC.....
  ...D(FF(((((C... ...DD((((((CC...
  ...DFF))))((C... ..D(FF))))(((C..
  ..D(F))))))((B.. .D(FF)))))))((B.
  ..D()))))))((B.. .D()))))))))((B.
  ..D()))))))((B.. .D()))))))))Q(B.
  ..C())))))(Q(B.. .C(())))))(Q((B.
  ...C())))(Q(B... ..C((((((((P(B..
  ...C(((((((PB... ...CC((((((BB...
  ....CC((((BB.... .....BBBBBB.....
  ......BBBB...... ................
  ................ ................
  ................ ................`);

const [VENT, REPLICATOR, BELT, SWITCH] = frames(`
  .....0gUUg0..... 0UUg########gU60 0000000000000000 .00000000000000.
  pppp06000060pppn 0gg6VVVVVVVV6g60 6666666666666666 0UUggggggggggg60
  pooo0gUggg60ooom 00gg6VVVVVV6g600 ################ 0U############60
  poqpo0g6660oqpom .00gg666666g600. oooooooooooooooo 0g############60
  popmo0g6660opmom 0UUgggggggggg660 nnnnnnnnnnnnnnnn 0g############60
  pooo00000000ooom 0g############60 mmmmmmmmmmmmmmmm 0g############60
  poo0gUUgggg60oom 0g#VVVVVVVVVV#60 mmmmmmmmmmmmmmmm 0g############60
  po0gU######g60om 0g#VVVVVVVVVV#60 mmmmmmmmmmmmmmmm 0g############60
  po0g#AAAAAA#60om 0g#VVVVVVVVVV#60 mmmmmmmmmmmmmmmm 0g############60
  po0g#AAAAAA#60om 0g#VVVVVVVVVV#60 mmmmmmmmmmmmmmmm 0g############60
  po0g#AAAAAA#60om 0g############60 mmmmmmmmmmmmmmmm 0g############60
  po066######660om 0g66666666666660 oooooooooooooooo 0gggggggggggg660
  poo0666666660oom 000YY##YY##YY000 nnnnnnnnnnnnnnnn 0g############60
  pooo00000000ooom ..0gggggggg660.. ################ 0g############60
  poooooooooooooom ..0g6VVVVVV660.. 6666666666666666 0666666666666660
  nmmmmmmmmmmmmmmm ..000######000.. 0000000000000000 .00000000000000.`);

/** Bubbles rise behind its window. */
export const SPENDERS = [0, 1, 2].map((frame) =>
  repaint(VENT, (letter, x, y) => (letter === 'A' && (y + frame + 2 * x) % 6 === 0 ? 'D' : letter)),
);

export const IDLE_REPLICATOR = recolor(REPLICATOR, 'VY', '0g');
/** Light runs from the hopper to the spout. */
export const REPLICATORS = [0, 1, 2, 3].map((frame) =>
  repaint(REPLICATOR, (letter, _, y) => (letter === 'V' ? 'VVPQ'[(y + 4 - frame) % 4] : letter)),
);

/** The treads run one way on top and the other way below, and arrows follow the top.
 * @type {(frame: number, arrow: string) => Sprite} */
const beltRight = (frame, arrow) =>
  repaint(BELT, (letter, x, y) => {
    const [ahead, behind] = [x + 16 - 2 * frame, x + 2 * frame];
    if (y < 2) return ahead % 8 < 4 ? 'Ug'[y] : '60'[y];
    if (y > 13) return behind % 8 < 4 ? 'g6'[y - 14] : letter;
    const inArrow = y >= 5 && y <= 10 && (ahead + Math.floor(Math.abs(y - 7.5))) % 8 < 2;
    return inArrow ? arrow : letter;
  });

/** Left, then right. @type {(right: Sprite[]) => Sprite[][]} */
const bothWays = (right) => [right.map(mirror), right];

export const BELTS = bothWays([0, 1, 2, 3].map((frame) => beltRight(frame, 'Y')));
export const IDLE_BELTS = bothWays([beltRight(0, 'p')]).flat();

const [TURNING, WALL_ARROWS, TEETH, COPIES, LOOP, CHEVRONS, ARROW] = frames(`
  ..OOOO... ....... .PPPPPPPP. .QQQQQ.... .......... .YY..YY... ..DDD..
  .O....O.. .u...u. PWW.WW.WWP .Q...Q.... .YYYYYYYY. ..YY..YY.. ..DDD..
  O......O. uu...uu P.W..W..WP .Q.WWWWW.. Y........Y ...YY..YY. ..DDD..
  O....YYYY uuuuuuu P........P .Q.WPPPW.. Y.UU..UU.Y ....YY..YY EEEEEEE
  O.....YY. uu...uu PW..W..W.P .QQWPPPW.. Y.UU..UU.Y ...YY..YY. .DDDDD.
  .O....... .u...u. PWW.WW.WWP ...WPPPW.. Y........Y ..YY..YY.. ..DDD..
  ..OOO.... ....... .PPPPPPPP. ...WWWWW.. .YYYYYYYY. .YY..YY... ...D...`);

const [KNOB] = frames(`
  WGGX
  GGXX
  GXXL
  XLLL`);

/** A sign over a slider. The knob is red at stop 0, and green at stops 1 to 3.
 * @type {(sign: Sprite, stop: number) => Sprite} */
const switchWith = (sign, stop) => {
  const knob = stop === 0 ? recolor(KNOB, 'GXL', 'ORK') : KNOB;
  const panel = overlay(SWITCH, sign, 8 - Math.ceil(sign[0].length / 2), 3);
  return overlay(panel, knob, [2, 5, 7, 10][stop], 11);
};

/** @type {(off: Sprite, on?: Sprite) => Sprite[]} */
const offAndOn = (off, on = off) => [switchWith(off, 0), switchWith(on, 3)];

export const CREATURE_SWITCHES = offAndOn(TURNING, mirror(TURNING));
export const WALL_SWITCHES = offAndOn(WALL_ARROWS, turn(WALL_ARROWS, 1));
export const REPLICATOR_SWITCHES = offAndOn(COPIES);
export const BELT_SWITCHES = offAndOn(LOOP);
export const BELT_DIRECTION_SWITCHES = offAndOn(CHEVRONS, mirror(CHEVRONS));
/** By the biters' delay. */
export const BITER_SWITCHES = [3, 2, 1, 0].map((stop) => switchWith(TEETH, stop));
/** By gravity's quarter turns from down, then by whether it is armed. */
export const GRAVITY_SWITCHES = [0, 1, 2, 3].map((quarters) =>
  offAndOn(turn(recolor(ARROW, 'DE', '6g'), quarters), turn(ARROW, quarters)),
);

const [BIG_ARROW] = frames(`
  ................
  ......EDDC......
  ......EDDC......
  ......EDDC......
  ......EDDC......
  ......EDDC......
  ......EDDC......
  ..EEEEEDDDDDDC..
  ..CDDDDDDDDDCB..
  ...CDDDDDDDCB...
  ....CDDDDDCB....
  .....CDDDCB.....
  ......CDCB......
  .......CB.......
  ................
  ................`);

/** For the scoreline, by quarter turns from down. */
export const GRAVITY_ARROWS = [0, 1, 2, 3].map((quarters) => turn(BIG_ARROW, quarters));
