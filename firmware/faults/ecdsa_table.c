#include "faults.h"

extern mote_ec_public faults_key;
mote_ec_table faults_table;

/* For the key that was loaded last. */
void faults_build_table(void) {
    static mote_ec_table_slot room[MOTE_EC_TABLE_SLOTS(4)];
    faults_ignore(mote_ec_table_build(&faults_table, room, sizeof room, &BENCH_CURVE, &faults_key));
}
