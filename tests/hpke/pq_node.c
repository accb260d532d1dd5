/* A node that never holds all of `enc`. The test puts the output of `motecrypt header` before this,
 * and plays the radio between steps. */
extern const mote_rng bench_rng;

mote_hpke_pq_job job;
mote_hpke_context context;
uint8_t window[384];      /* what has come in, or is to go out, in this step */
size_t passed, in_window; /* bytes of `enc` before the window, and of it that are used */

static uint8_t *next_bytes(size_t offset, size_t length) {
    if (offset != passed + in_window || length > sizeof window - in_window) {
        return NULL;
    }
    in_window += length;
    return window + in_window - length;
}

static mote_status transmit(void *radio, size_t offset, const uint8_t *bytes, size_t length) {
    uint8_t *to = next_bytes(offset, length);
    (void)radio;
    while (to != NULL && length-- > 0) {
        *to++ = *bytes++;
    }
    return to != NULL ? MOTE_OK : MOTE_ERR_STATE;
}

static mote_status receive(void *radio, size_t offset, uint8_t *out, size_t length) {
    const uint8_t *from = next_bytes(offset, length);
    (void)radio;
    while (from != NULL && length-- > 0) {
        *out++ = *from++;
    }
    return from != NULL ? MOTE_OK : MOTE_ERR_STATE;
}

#define IN_FLASH(array) MOTE_SOURCE_IN_FLASH(array, sizeof(array))

static const mote_source gateways[] = {IN_FLASH(gateway_mlkem768_public),
                                       IN_FLASH(gateway_xwing_public)};
static const mote_source own[] = {IN_FLASH(node_mlkem768_secret), IN_FLASH(node_xwing_secret)};
static const mote_sink outgoing = MOTE_SINK_WRITTEN_BY(transmit, NULL);
static mote_source incoming = MOTE_SOURCE_READ_BY(receive, NULL, 0);

void start_setup(size_t hybrid, size_t sends) {
    const mote_hpke_pq_config config = {hybrid ? &gateway_xwing_kem : &mote_hpke_mlkem768,
                                        &mote_hpke_aes128_gcm,
                                        &gateways[hybrid],
                                        &own[hybrid],
                                        (const uint8_t *)"barn1",
                                        5};
    incoming.length = hybrid ? MOTE_HPKE_XWING_ENC_BYTES : MOTE_HPKE_MLKEM768_ENC_BYTES;
    if (sends) {
        mote_hpke_pq_sender_start(&job, &outgoing, &config, &bench_rng);
    } else {
        mote_hpke_pq_recipient_start(&job, &config, &incoming);
    }
}
