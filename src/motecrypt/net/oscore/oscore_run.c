#include "motecrypt/core/call.h"
#include "motecrypt/core/scratch.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/oscore/oscore_inner.h"

static MOTE_NOINLINE bool overlaps(const mote_oscore_call *call, const void *other, size_t size) {
    const mote_coap_writer *writer = &call->writer;
    return other != NULL &&
           mote_overlap(writer->next, (size_t)(writer->end - writer->next), other, size);
}

mote_status mote_oscore_begin(mote_oscore_call *call) {
    if (call->state == NULL || call->binding == NULL) {
        return MOTE_ERR_NULL;
    }
    return call->state->stage < OSCORE_AWAITING_ECHO ? MOTE_ERR_STATE : mote_oscore_scan(call);
}

mote_status mote_oscore_run(uint8_t *out, size_t size, size_t *length,
                            mote_oscore_exchange *exchange, mote_oscore *context,
                            const uint8_t *message, size_t message_length, bool is_request,
                            mote_oscore_work *work) {
    mote_oscore_call call;
    mote_wipe(&call, sizeof call);
    call.state = (mote_oscore_state *)context; /* each is its only member, or null */
    call.binding = (mote_oscore_binding *)exchange;
    call.message = message;
    call.length = message_length;
    call.is_request = is_request;
    mote_status status = MOTE_ERR_NULL;
    if (out != NULL) {
        call.writer.next = out;
        call.writer.end = out + size;
        bool is_apart = !overlaps(&call, call.message, call.length) &&
                        !overlaps(&call, call.state, sizeof *call.state) &&
                        !overlaps(&call, call.binding, sizeof *call.binding);
        status = is_apart ? work(&call) : MOTE_ERR_OVERLAP;
        MOTE_FORGET_SCRATCH();
    }
    size_t written = 0;
    if (status == MOTE_OK) {
        written = (size_t)(call.writer.next - out);
        out = call.writer.next;
    }
    if (length != NULL) {
        *length = written;
    }
    if (status != MOTE_ERR_OVERLAP) {
        mote_wipe(out, size - written);
        if (status != MOTE_OK && call.is_request) {
            mote_wipe(call.binding, sizeof *call.binding);
        }
    }
    mote_wipe(&call, sizeof call);
    return status;
}
