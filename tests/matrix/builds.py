"""The builds of the matrix."""

from tests.matrix.builder import Build

_INLINING = "--param max-inline-insns-single=500"
_AVR = "-Os -std=gnu11 -flto -fno-fat-lto-objects"
_ESP = "-fno-inline-functions -mtext-section-literals -falign-functions=4 -std=gnu99"
_SOFT_FP = "-mfloat-abi=softfp -mfpu=fpv4-sp-d16"
SMALL, FAST = (f"-DMOTE_PRESET=MOTE_PRESET_{name}" for name in ("SMALL", "FAST"))
HARDEN = "-DMOTE_HARDEN=1"

# What each core's platform.txt gives C, and all that it gives assembly files.
ARDUINO = {
    "avr": Build("avr", "gcc", _AVR, "-flto -mmcu=atmega2560"),
    "megaavr": Build("xmega", "gcc", _AVR, "-flto -mmcu=atxmega256a3"),
    "sam": Build("m3", "gcc", f"-Os -std=gnu11 {_INLINING}", "-mcpu=cortex-m3 -mthumb"),
    "samd": Build("m0plus", "gcc", f"-Os -std=gnu11 {_INLINING}", "-mthumb"),
    "nrf51": Build("m0", "gcc", f"-Os -std=gnu11 {_INLINING}", ""),
    "nrf52": Build("m4", "gcc", f"-Os -hard -std=gnu11 {_INLINING}", ""),
    "mbed": Build("m4", "gcc", f"-Os {_SOFT_FP}", "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16"),
    "renesas": Build(
        "m33",
        "gcc",
        "-Os -hard -std=gnu11 -fsigned-char",
        "-O3 -mcpu=cortex-m33 -mfloat-abi=hard -mfpu=fpv5-sp-d16",
    ),
    "pico": Build("m0plus", "gcc", "-Os", "-mcpu=cortex-m0plus -mthumb"),
    "esp8266": Build("lx106", "gcc", f"-Os {_ESP}", "-mlongcalls"),
}

ALL = [
    *ARDUINO.values(),
    Build("m0plus", "gcc", "-O0"),
    Build("m0plus", "gcc", f"-Os -flto {SMALL}"),
    Build("m0plus", "clang", f"-O2 -fPIC {FAST}"),
    Build("m23", "gcc", "-O2 -mpure-code"),
    Build("m23", "clang", "-Os -flto"),
    Build("m3", "clang", f"-Os {FAST}", f"-mcpu=cortex-m3 {FAST}"),
    Build("m4", "gcc", f"-O2 -hard -flto {FAST}"),
    Build("m4", "gcc", "-Og"),
    Build("m4", "clang", "-O0 -hard"),
    Build("m7", "gcc", "-O2 -hard -mpure-code"),
    Build("m7", "clang", f"-Os {SMALL}"),
    Build("m33", "gcc", "-Os -fPIC"),
    Build("m33", "clang", "-O2 -hard -mpure-code"),
    Build("m55", "gcc", "-O2 -hard"),
    Build("m55", "clang", "-O2 -hard"),
    Build("xscale", "gcc", "-Os -fPIC"),
    Build("rv32imac", "gcc", "-Os -fPIC"),
    Build("rv32imac", "gcc", f"-O0 {SMALL}"),
    Build("rv32imac", "clang", f"-O2 -flto {FAST}"),
    Build("rv32ec", "gcc", "-Os -flto"),
    Build("rv32ec", "clang", "-O2"),
    Build("lx106", "gcc", "-O0"),
    Build("lx106", "gcc", "-O2 -flto"),
    Build("avr1284", "gcc", "-O0"),
    Build("avr1284", "gcc", f"-O2 {FAST}"),
    Build("avr", "gcc", f"-Os {SMALL}"),
    Build("avr1284", "clang", "-Os"),
    Build("xmega64", "clang", "-O2"),
    Build("msp430", "clang", "-Os"),
    Build("msp430", "clang", f"-O0 {SMALL}", holds_pairing=False),
    Build("msp430", "clang", "-O2 -flto", holds_pairing=False),
    Build("fram", "clang", "-Os"),
    Build("fram-multiplier", "clang", "-Os"),
    Build("m4", "gcc", f"-Os -flto {HARDEN}"),
    Build("m0plus", "clang", f"-Os {SMALL} {HARDEN}"),
    Build("avr1284", "gcc", f"-Os {HARDEN}"),
]

QUICK = ARDUINO["nrf51"], Build("m55", "clang", "-O2 -hard")

# For secp384r1: its two sets of kernels, and its reduction in C at its deepest.
WIDE = [
    Build("m4", "gcc", f"-Os -hard {FAST} -DMOTE_MAX_BITS=384"),
    Build("m0plus", "gcc", "-O0 -DMOTE_MAX_BITS=384"),
    Build("msp430", "clang", "-Os -DMOTE_MAX_BITS=384"),
    Build("avr1284", "gcc", "-Os -DMOTE_MAX_BITS=384"),
]

# With room for SHA-512, on the cores whose wipes have the least to spare.
WIDE_HASH = [
    build.with_flags("-DMOTE_HASH_MAX_BYTES=64")
    for build in (
        Build("avr", "gcc", "-Os"),
        Build("avr", "gcc", f"-Os {SMALL}"),
        Build("avr", "gcc", "-Os -DMOTE_MAX_BITS=160"),
        Build("avr", "gcc", f"-Os -DMOTE_MAX_BITS=160 {SMALL}"),
        Build("msp430", "clang", "-Os"),
        Build("m0plus", "gcc", f"-Os {SMALL}"),
        Build("m0plus", "gcc", f"-Os {SMALL} {HARDEN}"),
    )
]
