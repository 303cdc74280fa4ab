// Runs a sketch on a simulated Uno, with its UART on an inherited descriptor.
//
//   bridge SKETCH.elf FD
//
// The chip runs only during a command, and as fast as it can, so no result depends on the machine's load.
// Each line of stdin is a command, answered by a line of stdout:
//
//   pin N LEVEL   holds Arduino pin N low (0) or lets it go (1)
//   run US        runs for that many microseconds; answers with the percentage of them that D13 was lit
//   reset         resets the chip

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { MHZ = 16, PINS = 20, STEP_US = 100, PORTB = 0x25, D13 = 1 << 5 };

static avr_t *avr;
static FILE *sent;
static int wire, uart_full;
static int held[PINS];

static char port_of(int pin) { return pin < 8 ? 'D' : pin < 14 ? 'B' : 'C'; }
static int bit_of(int pin) { return pin < 8 ? pin : pin < 14 ? pin - 8 : pin - 14; }
static avr_irq_t *uart(int irq) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), irq); }

static void drive(int pin) {
  // Without SET_EXTERNAL, any write to the port lets the pull-up release a held button.
  avr_ioport_external_t external = {.name = port_of(pin)};
  for (int other = 0; other < PINS; other++)
    if (held[other] && port_of(other) == port_of(pin)) external.mask |= 1 << bit_of(other);
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port_of(pin)), &external);
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port_of(pin)), bit_of(pin)), !held[pin]);
}

static void reset(void) {
  avr_reset(avr);
  uint32_t no_echo_and_no_sleep = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_and_no_sleep);
  uart_full = 0;
  // A reset clears the pin registers but not the IRQs' memory of them, so every button would read as held.
  for (int pin = 0; pin < PINS; pin++)
    avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port_of(pin)), bit_of(pin))->flags |= IRQ_FLAG_INIT;
}

static void transmit(avr_irq_t *irq, uint32_t value, void *unused) { fputc(value, sent); }

static void flow(avr_irq_t *irq, uint32_t value, void *full) {
  if (value) uart_full = full != NULL;
}

static long run(long microseconds) {
  long steps = (microseconds + STEP_US - 1) / STEP_US, lit = 0;
  for (long step = 0; step < steps; step++) {
    // A byte a step is close to 115200 baud.
    unsigned char byte;
    struct pollfd input = {.fd = wire, .events = POLLIN};
    if (!uart_full && poll(&input, 1, 0) > 0 && read(wire, &byte, 1) == 1)
      avr_raise_irq(uart(UART_IRQ_INPUT), byte);
    for (avr_cycle_count_t end = avr->cycle + STEP_US * MHZ; avr->cycle < end;)
      if (avr_run(avr) == cpu_Crashed) exit(1);
    lit += (avr->data[PORTB] & D13) != 0;
  }
  fflush(sent);
  return steps ? 100 * lit / steps : 0;
}

int main(int argc, char **argv) {
  // simavr chatters on stdout, so the answers get a copy of it, and the chatter goes to stderr.
  FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  static elf_firmware_t firmware;
  if (argc != 3 || elf_read_firmware(argv[1], &firmware)) return 2;
  wire = atoi(argv[2]);
  sent = fdopen(wire, "w");
  firmware.frequency = MHZ * 1000000;
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr_irq_register_notify(uart(UART_IRQ_OUTPUT), transmit, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUT_XON), flow, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), flow, &uart_full);
  reset();

  char command[64];
  while (fgets(command, sizeof command, stdin)) {
    long answer = 0, microseconds;
    int pin, level;
    if (sscanf(command, "pin %d %d", &pin, &level) == 2 && pin >= 0 && pin < PINS) {
      held[pin] = !level;
      drive(pin);
    } else if (sscanf(command, "run %ld", &microseconds) == 1) {
      answer = run(microseconds);
    } else if (strcmp(command, "reset\n") == 0) {
      reset();
    } else {
      return 2;
    }
    fprintf(answers, "%ld\n", answer);
    fflush(answers);
  }
  return 0;
}
