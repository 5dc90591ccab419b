/* Caves for room tests. Holding right wins each, with 10 points for the diamond and none for time.
 */
#pragma once

#define CORRIDOR_SET(keys, caves)                                                                  \
    "[BDCFF]\nVersion=0.5\n[game]\nName=Corridors\n" keys caves "[/game]\n[/BDCFF]\n"

#define CORRIDOR_WITH(name, keys, sections)                                                        \
    "[cave]\nName=" name "\nSize=12 5\nDiamondsRequired=1\nDiamondValue=10 10\nTimeValue=0\n"      \
    "CaveTime=200\nFrameTime=100\nHatchingDelay=2\n" keys "[map]\n"                                \
    "WWWWWWWWWWWW\n"                                                                               \
    "WP.......dXW\n"                                                                               \
    "W..........W\n"                                                                               \
    "W..........W\n"                                                                               \
    "WWWWWWWWWWWW\n"                                                                               \
    "[/map]\n" sections "[/cave]\n"

#define CORRIDOR(name) CORRIDOR_WITH(name, "", "")
