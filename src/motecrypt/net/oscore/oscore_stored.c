/* A context in storage (B.1). Only a program that stores or loads one links this.
 *
 * No sequence number is used unless the stored bound is above it. So the first number after a
 * restart also serves as the Echo (RFC 9175, A): a challenge takes that number or a later one, and
 * no later restart comes back to it. */
#include "motecrypt/core/ct.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"

#define VERSION 1
#define ERASED 0xff
MOTE_STATIC_ASSERT(record_has_no_padding, sizeof(mote_oscore_record) == MOTE_OSCORE_RECORD_BYTES);

/* After a failure the storage has the old bound or the new, and the next number tries again. */
static mote_status keep(mote_oscore_state *state) {
    mote_oscore_number *bound = &state->record.bound;
    mote_oscore_add(bound, &state->next, state->reserve);
    mote_oscore_add(bound, bound, 1);
    mote_status status =
        mote_nvm_save(state->nvm, VERSION, (const uint8_t *)&state->record, sizeof state->record);
    mote_stack_wipe();
    if (status != MOTE_OK) {
        mote_oscore_copy(bound, &state->next);
    }
    return status;
}

static mote_status read_record(mote_oscore_record *record, const mote_nvm *nvm) {
    if (nvm == NULL || nvm->write == NULL) {
        return MOTE_ERR_NULL;
    }
    mote_status status = mote_nvm_load((uint8_t *)record, sizeof *record, nvm, VERSION);
    mote_stack_wipe();
    /* No reserve reaches further than one lap past the last number. */
    if (record->bound.bytes[0] > 1 || record->sender.id[0] > MOTE_OSCORE_ID_ROOM ||
        record->recipient.id[0] > MOTE_OSCORE_ID_ROOM ||
        (record->id_context[0] > MOTE_OSCORE_ID_CONTEXT_ROOM &&
         record->id_context[0] != OSCORE_NO_ID_CONTEXT)) {
        return MOTE_ERR_FORMAT;
    }
    return status;
}

static void lose_window(mote_oscore_state *state) {
    state->nonce_unused = false;
    mote_wipe(state->missed, sizeof state->missed);
    state->challenge[0] = sizeof state->next;
    (void)mote_oscore_put(state->challenge + 1, state->next.bytes, sizeof state->next);
}

static void attach(mote_oscore_state *state, const mote_nvm *nvm, uint16_t reserve) {
    state->stage = OSCORE_READY;
    state->keep = keep;
    state->nvm = nvm;
    state->reserve = reserve;
}

mote_status mote_oscore_load(mote_oscore *context, const mote_nvm *nvm, uint16_t reserve) {
    if (context == NULL) {
        return MOTE_ERR_NULL;
    }
    mote_oscore_state *state = &context->private_state;
    mote_wipe(context, sizeof *context);
    mote_status status = read_record(&state->record, nvm);
    if (status == MOTE_OK) {
        mote_oscore_copy(&state->next, &state->record.bound);
        lose_window(state);
        attach(state, nvm, reserve);
    } else {
        mote_wipe(context, sizeof *context);
    }
    return status;
}

/* The second copy is first written once a record is whole. So if it has been begun, and no record
 * is left, the numbers that were used are lost. */
static mote_status check_never_used(const mote_nvm *nvm) {
    uint8_t version = 0;
    mote_status status = nvm->read(nvm->context, MOTE_OSCORE_NVM_BYTES / 2, &version, 1);
    return status == MOTE_OK && version != ERASED ? MOTE_ERR_UNPROVISIONED : status;
}

/* Whatever keys the old record has, ours may have been there before it. */
static mote_status succeed(mote_oscore_state *state, const mote_nvm *nvm) {
    mote_oscore_record old;
    bool is_fixed = state->stage == OSCORE_AWAITING_STORAGE;
    mote_status status = read_record(&old, nvm);
    if (status == MOTE_OK) {
        if (mote_oscore_distance(&state->next, &old.bound) < 0) {
            mote_oscore_copy(&state->next, &old.bound);
        }
        if (is_fixed || mote_declassify(mote_ct_equal_bytes(old.common_iv, state->record.common_iv,
                                                            sizeof old.common_iv))) {
            lose_window(state);
        }
    } else if (status == MOTE_ERR_STATE) {
        status = is_fixed ? check_never_used(nvm) : MOTE_OK;
    }
    mote_wipe(&old, sizeof old);
    return status;
}

mote_status mote_oscore_store(mote_oscore *context, const mote_nvm *nvm, uint16_t reserve) {
    if (context == NULL) {
        return MOTE_ERR_NULL;
    }
    mote_oscore_state *state = &context->private_state;
    mote_status status = state->stage == OSCORE_WIPED ? MOTE_ERR_STATE : succeed(state, nvm);
    if (status == MOTE_OK) {
        attach(state, nvm, reserve);
        status = keep(state);
    }
    if (status != MOTE_OK) { /* it could otherwise outrun a bound that did reach the storage */
        mote_wipe(context, sizeof *context);
    }
    return status;
}
