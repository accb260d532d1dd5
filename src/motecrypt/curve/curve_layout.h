/* Private: curve descriptors, and the workspace that every curve job starts with. */
#ifndef MOTE_CURVE_LAYOUT_H
#define MOTE_CURVE_LAYOUT_H

#include "motecrypt/core/rng.h"
#include "motecrypt/curve/table_sizes.h"
#include "motecrypt/field/field_layout.h"

#define MOTE_SPLITS_SCALARS                                                                        \
    (MOTE_ENDOMORPHISM && MOTE_MAX_BITS >= 256 && MOTE_COORDINATES == MOTE_COORDINATES_JACOBIAN)

struct mote_ec_work;

/* One slice of a curve routine. It returns MOTE_PENDING until it is done, and then leaves its
 * phase at zero, so the next routine starts by being called. */
typedef mote_status mote_ec_step(struct mote_ec_work *work);

/* What every use of a curve needs. All that it points to stays linked with the curve. */
struct mote_curve {
    const mote_modulus *field;
    const mote_modulus *order;
    const mote_limb *constants;
    const uint8_t
        *doubling;       /* a formula: the whole of it, or on a binary curve what depends on b */
    mote_ec_step *check; /* accepts plain, reduced (PX, PY) if it lies in the group */
    mote_ec_step *normalize; /* (PX, PY) = (X, Y, Z), plain; MOTE_ERR_POINT at infinity */
    uint8_t field_bytes;
    uint8_t order_bytes;
    uint8_t cofactor_bits; /* the cofactor is 2 to this power */
    /* The bit of a compressed point, or null where it is the parity of y. Where it is not null,
     * `normalize` also leaves that bit as the parity of Y. */
    uint8_t (*y_bit)(const struct mote_curve *curve, const mote_limb *x, const mote_limb *y);
};

/* Where a comb's points lie, and how. Only a generator's can be in the field's form. */
typedef MOTE_BYTE_ENUM{MOTE_COMB_IN_FLASH, MOTE_COMB_IN_RAM, MOTE_COMB_IN_FORM} mote_comb_kind;

/* A signed comb for one fixed point P. Tooth t of block b reads digit (b teeth + t) spacing + c in
 * column c. A block's entry i is the sum of its teeth's multiples of P: the top one added, and
 * each other added if bit t of i is set, else subtracted. */
typedef struct {
    const mote_limb *points; /* x and y, block by block */
    uint8_t teeth;
    uint8_t blocks;
    uint8_t spacing;
    uint8_t careful; /* how many of the last additions can meet equal or opposite points */
    mote_comb_kind kind;
} mote_comb;

/* What calls on a key table need. Each works on the workspace's `key_comb`. */
typedef struct {
    mote_ec_step *variable_base; /* these two stand in for the ops' own */
    mote_ec_step *double_base;
    mote_ec_step
        *build; /* from (PX, PY), in zeroed room of one mote_affine an entry and one more */
    const mote_comb
        *shapes; /* the combs that can be built, largest first, then one with no teeth */
} mote_table_ops;

/* What one operation needs beyond the curve. Each operation has its own instance, with the other
 * members null, which is how the linker gets to drop them.
 *
 * Multiplications take plain scalars in [1, n) and plain, valid points. They leave (X, Y, Z) in
 * the curve's projective form, where Z = 0 is infinity, with the machine on the field. They destroy
 * K, PX and PY. */
struct mote_curve_ops {
    const struct mote_curve *curve;
    const mote_comb *comb;
    mote_ec_step *lift_x;        /* PY for PX and the parity in `negate`, if there is one */
    mote_ec_step *fixed_base;    /* K G, in constant time */
    mote_ec_step *variable_base; /* K (PX, PY), in constant time */
    mote_ec_step *double_base;   /* K G + S (PX, PY), on public data; K may be 0; destroys S */
    mote_ec_step *add;     /* any (X, Y, Z) += plain (PX, PY), negated by `negate`; constant time */
    mote_ec_step *match_x; /* MOTE_OK if x of (X, Y, Z), mod n, is E, which it destroys */
    const mote_table_ops *tables;
#if MOTE_SPLITS_SCALARS
    mote_ec_step *agree; /* if not null, a quicker variable_base that also destroys S and E */
#endif
};

typedef struct {
    mote_element x, y;
} mote_affine;

typedef struct mote_ec_work {
    mote_job job;
    uint8_t stage; /* of mote_ec_sequence: 0 in its first routine, and 1 in its second */
    uint8_t phase; /* of the routine in progress; 0 between routines */

    /* Each union holds one byte or mask under a name for each use. A routine, with those that it
     * calls, uses one name of each at a time. */
    union {                /* where the routine stands; it sets this before use */
        uint8_t lane;      /* the block of a comb, or the addend of a chain, that comes next */
        uint8_t entry;     /* of the table being filled */
        uint8_t tooth;     /* of the comb being built */
        uint8_t doublings; /* done within a regular window */
        uint8_t exchanged; /* 1 while a ladder's two points have changed places; secret */
        uint8_t residue;   /* the next digit of a split scalar; secret */
        uint8_t due;       /* the digits of a recoded scalar that are left */
    } at;
    union {                    /* 0 between routines */
        uint8_t tries;         /* the candidates for a scalar that were refused */
        uint8_t table_phase;   /* of the routine that fills a table, or one of its entries */
        uint8_t window_left;   /* the positions that remain of an open window */
        uint8_t generator_due; /* as `due`, for the second scalar */
        uint8_t value_block;   /* ElGamal: as `lane`, for the value's comb */
        bool value_is_loaded;  /* ElGamal: its multiplication has begun */
    } own;
    union {                   /* 0 between routines */
        int8_t window;        /* the value of an open window */
        int8_t sign;          /* that double-and-add has given (PX, PY) */
        uint8_t entries;      /* of a table, made so far */
        uint8_t block;        /* of the comb being built */
        uint8_t value_column; /* ElGamal: as `position`, for the value's comb */
    } note;
    uint16_t position; /* the scalar's bit, digit or column that the routine has reached */
    mote_limb negate;  /* a mask: the point that is read next is to be negated */
    union {
        mote_limb scalar_is_one; /* a mask: the ladder's special case */
        mote_limb other_negate;  /* as `negate`, for the scalar in S */
        mote_limb at_infinity;   /* a mask: ElGamal's sum of ephemeral points is infinity */
        uint8_t binary_part;     /* as `part` below, on a binary curve; 0 at the start */
    } flag;
#if MOTE_DOUBLE_POINTS > 0
    mote_affine *table; /* of a double multiplication, in the job */
#endif
    const mote_rng *rng;
    struct mote_curve_ops ops;
    struct mote_curve curve;
    const mote_comb *key_comb; /* of a key table, in RAM */

    /* What only some configurations need. */
#if MOTE_HARDEN
    uint8_t walked; /* positions, since a chain last left infinity */
    uint8_t enough; /* of them, for a verification; 0 once it has run again */
#endif
#if MOTE_COORDINATES == MOTE_COORDINATES_AFFINE
    uint8_t queue;          /* the point operations under way */
    mote_ec_step *finished; /* the routine that ends once they are done */
#elif MOTE_COORDINATES != MOTE_COORDINATES_JACOBIAN
    bool doubled; /* by the last point operation */
#endif
#ifdef MOTE_FIXED_BASE_LANES
    const mote_limb *multiples; /* of G, in flash */
    uint16_t part_length;
    int8_t open[MOTE_FIXED_BASE_LANES];
    uint8_t left[MOTE_FIXED_BASE_LANES];
#endif
#if MOTE_SPLITS_SCALARS
    int8_t other_window; /* as `window` and `window_left`, for the second half of a scalar */
    uint8_t other_window_left;
#endif
#if MOTE_DOUBLE_BASE == MOTE_DOUBLE_BASE_SEPARATE
    uint8_t part; /* of two separate multiplications and their sum */
#endif

    /* Between multiplications, a scheme may borrow everything from register X on. */
    mote_machine machine;
#if MOTE_WORK_POINTS > 0
    mote_affine points[MOTE_WORK_POINTS]; /* the table of a single multiplication */
#endif
} mote_ec_work;

/* The workspace of a double multiplication. Once its work has begun, give it its table with
 * MOTE_ATTACH_TABLE. */
typedef struct {
    mote_ec_work work;
#if MOTE_DOUBLE_POINTS == 0
#define MOTE_ATTACH_TABLE(space) (void)0
#elif MOTE_TABLES_SHARE
#define MOTE_ATTACH_TABLE(space) ((space)->work.table = (space)->work.points)
#else
    mote_affine table[MOTE_DOUBLE_POINTS];
#define MOTE_ATTACH_TABLE(space) ((space)->work.table = (space)->table)
#endif
} mote_double_work;

#define MOTE_DECLARE_CURVE(name)                                                                   \
    extern const mote_curve name;                                                                  \
    extern const mote_curve_ops MOTE_PASTE(name, _import), MOTE_PASTE(name, _sign),                \
        MOTE_PASTE(name, _ecdh), MOTE_PASTE(name, _verify), MOTE_PASTE(name, _encrypt),            \
        MOTE_PASTE(name, _decrypt), MOTE_PASTE(name, _mqv), MOTE_PASTE(name, _all),                \
        MOTE_PASTE(name, _table_build), MOTE_PASTE(name, _table_verify),                           \
        MOTE_PASTE(name, _table_encrypt), MOTE_PASTE(name, _random)

#endif
