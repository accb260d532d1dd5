/* Private keys to and from bytes. */
#include "motecrypt/core/stack.h"
#include "motecrypt/core/stack_layout.h"
#include "motecrypt/scheme/ec/ec_job.h"

/* k is zero, and overlaps nothing. The result may be 0, or from read_exact, n or more. */
typedef mote_status scalar_reader(mote_limb *k, const mote_curve *curve, const mote_field *order,
                                  const uint8_t *bytes, size_t length);

static mote_status read_exact(mote_limb *k, const mote_curve *curve, const mote_field *order,
                              const uint8_t *bytes, size_t length) {
    size_t width = mote_curve_order_bytes(curve);
    (void)order;
    if (length != width && !(length < width && length == mote_curve_field_bytes(curve))) {
        return MOTE_ERR_LENGTH;
    }
    mote_mp_from_bytes(k, bytes, length);
    return MOTE_OK;
}

static mote_status read_reduced(mote_limb *k, const mote_curve *curve, const mote_field *order,
                                const uint8_t *bytes, size_t length) {
    size_t n = order->modulus.limbs;
    (void)curve;
    for (size_t i = 0; i < length; i++) {
        for (uint8_t bit = 8; bit-- > 0;) {
            mote_limb carry = mote_mp_add(k, k, k, n);
            k[0] |= (mote_limb)(bytes[i] >> bit) & 1U;
            mote_mp_reduce_once(k, order->m, n, carry);
        }
    }
    return MOTE_OK;
}

/* Zeroes *key on any failure. The caller wipes the stack. */
static MOTE_NOINLINE mote_status read_key(mote_ec_secret *key, const mote_curve *curve,
                                          const uint8_t *bytes, size_t length,
                                          scalar_reader *reader) {
    mote_ec_secret parsed; /* apart from *key, which the bytes may overlap */
    memset(&parsed, 0, sizeof parsed);
    mote_status status = MOTE_ERR_NULL;
    if (key != NULL && curve != NULL && !mote_input_missing(bytes, length)) {
        mote_field order;
        mote_order_load(&order, curve);
        status = reader(parsed.private_scalar, curve, &order, bytes, length);
        if (status == MOTE_OK &&
            !mote_declassify(mote_scalar_valid(parsed.private_scalar, &order))) {
            status = MOTE_ERR_RANGE;
        }
    }
    mote_wipe(key, sizeof *key);
    if (status == MOTE_OK) {
        parsed.private_curve = curve;
        mote_copy_elements(key, &parsed, sizeof parsed);
    }
    return status;
}

#ifdef MOTE_WIPE_IS_WIDENED
/* Reading a key multiplies nothing, so a wipe as deep as wide products go would be most of its
 * time. This one covers read_key's objects, and the four frames from there down. */
static MOTE_NOINLINE void wipe_after_reading(void) {
    mote_limb stack[(sizeof(mote_ec_secret) + sizeof(mote_field) +
                     4 * MOTE_FRAME_WORDS * sizeof(void *)) /
                    sizeof(mote_limb)];
    mote_wipe(stack, sizeof stack);
}
#else
#define wipe_after_reading mote_stack_wipe
#endif

mote_status mote_ec_secret_import(mote_ec_secret *key, const mote_curve *curve,
                                  const uint8_t *bytes, size_t bytes_length) {
    mote_status status = read_key(key, curve, bytes, bytes_length, read_exact);
    wipe_after_reading();
    return status;
}

mote_status mote_ec_secret_reduce(mote_ec_secret *key, const mote_curve *curve,
                                  const uint8_t *bytes, size_t bytes_length) {
    mote_status status = read_key(key, curve, bytes, bytes_length, read_reduced);
    mote_stack_wipe();
    return status;
}

mote_status mote_ec_secret_export(uint8_t *out, size_t size, size_t *length,
                                  const mote_ec_secret *key) {
    if (key == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    if (mote_overlap(out, size, key, sizeof *key)) {
        return mote_output_open(NULL, 0, length, 0, MOTE_ERR_OVERLAP);
    }
    size_t width = mote_curve_order_bytes(mote_declassify_pointer(key->private_curve));
    mote_status status =
        mote_output_open(out, size, length, width, width == 0 ? MOTE_ERR_KEY : MOTE_OK);
    if (status == MOTE_OK) {
        mote_mp_to_bytes(out, key->private_scalar, width);
    }
    return status;
}
