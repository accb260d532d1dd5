#include "motecrypt/core/call.h"
#include "motecrypt/core/scratch.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"

MOTE_STATIC_ASSERT(nonce_follows_echo,
                   offsetof(mote_oscore_call, nonce) ==
                       offsetof(mote_oscore_call, echo) + 1 + MOTE_OSCORE_ECHO_ROOM);

static MOTE_NOINLINE bool overlaps(const mote_oscore_call *call, const void *other, size_t size) {
    return other != NULL && mote_overlap(call->out, call->size, other, size);
}

mote_status mote_oscore_begin(mote_oscore_call *call) {
    if (call->out == NULL || call->state == NULL || call->binding == NULL) {
        return MOTE_ERR_NULL;
    }
    return call->state->stage != OSCORE_READY ? MOTE_ERR_STATE : mote_oscore_scan(call);
}

static mote_status run(mote_oscore_call *call, mote_oscore_work *work) {
    if (call->out != NULL) {
        if (overlaps(call, call->message, call->length) ||
            overlaps(call, call->state, sizeof *call->state) ||
            overlaps(call, call->binding, sizeof *call->binding)) {
            return MOTE_ERR_OVERLAP;
        }
        call->writer.next = call->out;
        call->writer.end = call->out + call->size;
    }
    mote_status status = work(call);
    MOTE_FORGET_SCRATCH();
    if (status == MOTE_OK) {
        call->written = (size_t)(call->writer.next - call->out);
        mote_wipe(call->writer.next, call->size - call->written);
    } else {
        mote_wipe(call->out, call->size);
        if (call->is_request) {
            mote_wipe(call->binding, sizeof *call->binding);
        }
    }
    return status;
}

mote_status mote_oscore_run(uint8_t *out, size_t size, size_t *length,
                            mote_oscore_exchange *exchange, mote_oscore *context,
                            const uint8_t *message, size_t message_length, mote_oscore_work *work) {
    mote_oscore_call call;
    mote_wipe(&call, offsetof(mote_oscore_call, nonce));
    call.out = out;
    call.size = size;
    call.message = message;
    call.length = message_length;
    call.state = (mote_oscore_state *)context; /* its only member, or null */
    call.binding = (mote_oscore_binding *)exchange;
    mote_status status = run(&call, work);
    if (length != NULL) {
        *length = call.written;
    }
    mote_wipe((uint8_t *)&call + offsetof(mote_oscore_call, echo),
              sizeof call.echo + sizeof call.nonce); /* all else is public */
    return status;
}
