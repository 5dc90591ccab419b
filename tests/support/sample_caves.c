#include "tests/support/sample_caves.h"

const char SAMPLE_BDCFF[] = "[BDCFF]\n"
                            "Version=0.5\n"
                            "[game]\n"
                            "Name=Café \"samples\"\n"
                            "Story=Two lines\\nand a \\\\ too\n"
                            "Lives=4 7\n"
                            "BonusLife=300\n"
                            "WWW=none\n"
                            "CaveTime=30 20\n"
                            "[mapcodes]\n"
                            "Length=1\n"
                            "*=EXPLOSION2\n"
                            "!=TREACLE\n"
                            "[/mapcodes]\n"
                            "[cave]\n"
                            "Name=Mapped\n"
                            "Description=Go right.\n"
                            "Size=8 4 1 0 6 3\n"
                            "Engine=CrDr\n"
                            "Colors=Red #102030 Atari4c\n"
                            "DiamondsRequired=2\n"
                            "DiamondValue=5 10\n"
                            "AmoebaThreshold=0.25 0.5\n"
                            "SlimePermeability=0.125\n"
                            "Effect=BOULDERbouncingeffect DIAMOND\n"
                            "Effect=DIRTLOOKSLIKEeffect WALL\n"
                            "[map]\n"
                            "WWWWWWWW\n"
                            "WP.dd.XW\n"
                            "Wr*sMaqW\n"
                            "WWWWWWWW\n"
                            "[/map]\n"
                            "[replay]\n"
                            "Player=Sample\n"
                            "Level=2\n"
                            "RandomSeed=4000000000\n"
                            "Score=17\n"
                            "Success=true\n"
                            "CheckSum=-5\n"
                            "Movements=.30 r2\n"
                            "ur F D2 k\n"
                            "[/replay]\n"
                            "[highscore]\n"
                            "17 Sample\n"
                            "[/highscore]\n"
                            "[/cave]\n"
                            "[cave]\n"
                            "Name=Drawn\n"
                            "Size=14 10\n"
                            "Intermission=true\n"
                            "RandSeed=-1 3\n"
                            "RandomFill=SPACE 60 BOULDER 30\n"
                            "[objects]\n"
                            "Maze=1 1 7 7 1 1 50 -1 2 3 4 5 WALL SPACE braid\n"
                            "[Level=2,4]\n"
                            "Maze=1 1 12 8 1 1 30 1 2 3 4 5 WALL DIRT unicursal\n"
                            "RandomFillC64=8 1 12 4 1 2 3 4 -1 NONE DIAMOND 90 DIRT\n"
                            "[/Level]\n"
                            "RandomFill=8 5 12 8 1 2 3 4 5 DIRT SLIME 20\n"
                            "Line=1 8 9 5 MAGICWALL\n"
                            "Rectangle=9 1 12 3 WALL\n"
                            "FillRect=9 6 12 8 WALL AMOEBA\n"
                            "Raster=2 2 3 2 2 3 DIAMOND\n"
                            "Add=0 1 DIAMOND BOULDER\n"
                            "AddBackward=1 0 BOULDER DIRT\n"
                            "FloodFill=1 1 DIRT SPACE\n"
                            "BoundaryFill=10 2 FIREFLYu WALL\n"
                            "CopyPaste=1 1 3 3 5 5 mirror flip\n"
                            "Point=1 1 INBOX\n"
                            "Point=12 5 OUTBOX\n"
                            "[/objects]\n"
                            "[demo]\n"
                            ".4 d\n"
                            "[/demo]\n"
                            "[/cave]\n"
                            "[cave]\n"
                            "Name=Sour\n"
                            "Size=5 1\n"
                            "AcidProperties=DIRT 0.5\n"
                            "[map]\n"
                            "P!WgX\n"
                            "[/map]\n"
                            "[/cave]\n"
                            "[/game]\n"
                            "[/BDCFF]\n";

/* clang-format off */
static const uint8_t C64_BYTES[] = {
    2, 20, 10, 15,                    /* cave B: magic wall time, diamond values */
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10,    /* seeds, diamonds required */
    90, 80, 70, 60, 50, 2, 3, 9, 0, 0, /* times, colours */
    0, 0x10, 0, 0, 0, 0, 0, 0,        /* a random fill that never strikes */
    0x25, 1, 3,                       /* the entrance at 1, 1 */
    0x04, 8, 3,                       /* the exit */
    0x54, 2, 5, 3, 1,                 /* three diamonds, up and right from 2, 3 */
    0x82, 5, 4, 3, 3, 0x30,           /* a box with a butterfly in it */
    0xc3, 9, 4, 3, 3,                 /* a ring of magic wall */
    0xff,
};
/* clang-format on */

const cc_span SAMPLE_C64 = {C64_BYTES, sizeof C64_BYTES};

const char *const GDS_TAGS[GDS_TAG_COUNT] = {"BD1", "B1A", "BD2", "B2A", "PLC",
                                             "PCA", "DLB", "1ST", "CRL", "CD7"};

void sample_gds_file(const char *tag, cc_span caves, cc_buffer *out) {
    cc_buffer_printf(out, "GDash%s", tag);
    for (int shift = 0; shift < 32; shift += 8)
        cc_buffer_byte(out, (uint8_t)(caves.size >> shift));
    cc_buffer_append(out, caves.bytes, caves.size);
}
