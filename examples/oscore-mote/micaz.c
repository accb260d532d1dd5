/* A MICAz. A datagram is a line of hex on the first serial port, at 57,600 baud. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#include "board.h"

#define HERTZ 7372800UL
#define LED (1 << PA2) /* it lights when the pin is low */

const mote_nvm board_storage = {mote_avr_eeprom_read, mote_avr_eeprom_write, NULL};

static volatile uint32_t milliseconds;
static volatile char ring[256];
static volatile uint8_t ring_in;

ISR(TIMER1_COMPA_vect) {
    milliseconds++;
}

ISR(USART0_RX_vect) {
    ring[ring_in++] = UDR0;
}

void board_start(void) {
    PORTA = DDRA = LED;
    UBRR0L = HERTZ / 16 / 57600 - 1;
    UCSR0B = 1 << RXCIE0 | 1 << RXEN0 | 1 << TXEN0;
    TCCR1B = 1 << WGM12 | 1 << CS10;
    OCR1A = HERTZ / 1000;
    TIMSK = 1 << OCIE1A;
    ADMUX = 1 << REFS0;
    sei();
}

uint32_t board_ms(void) {
    cli();
    uint32_t now = milliseconds;
    sei();
    return now;
}

uint16_t board_reading(void) {
    ADCSRA = 1 << ADEN | 1 << ADSC | 1 << ADPS2 | 1 << ADPS1;
    loop_until_bit_is_clear(ADCSRA, ADSC);
    return ADC;
}

void board_set_led(bool on) {
    PORTA = on ? PORTA & ~LED : PORTA | LED;
}

bool board_led(void) {
    return (PORTA & LED) == 0;
}

static void put(char character) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = character;
}

void board_send(const uint8_t *datagram, size_t length) {
    char digits[MOTE_HEX_SIZE(1)];
    while (length-- > 0 && mote_hex_encode(digits, sizeof digits, datagram++, 1) == MOTE_OK) {
        put(digits[0]);
        put(digits[1]);
    }
    put('\n');
}

size_t board_receive(uint8_t datagram[DATAGRAM_BYTES]) {
    static char line[2 * DATAGRAM_BYTES + 1]; /* a longer one is cut to an odd length, and fails */
    static size_t used;
    static uint8_t ring_out;
    while (ring_out != ring_in) {
        char character = ring[ring_out++];
        if (character == '\n') {
            size_t length;
            mote_status status = mote_hex_decode(datagram, DATAGRAM_BYTES, &length, line, used);
            used = 0;
            return status == MOTE_OK ? length : 0;
        }
        if (used < sizeof line) {
            line[used++] = character;
        }
    }
    sleep_mode();
    return 0;
}
