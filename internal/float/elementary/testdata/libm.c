// Reads lines "name x y" and prints the C library's result, all as binary128 bits in hex.
#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef union { _Float128 value; unsigned long long half[2]; } quad;

#define UNARY(f) if (!strcmp(name, #f)) r.value = f##f128(x.value);
#define BINARY(f) if (!strcmp(name, #f)) r.value = f##f128(x.value, y.value);

int main(void) {
  char name[16];
  quad x, y, r;
  while (scanf("%15s %llx %llx %llx %llx", name, &x.half[1], &x.half[0], &y.half[1], &y.half[0]) == 5) {
    UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
    UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(cbrt) UNARY(erf)
    UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh)
    BINARY(pow) BINARY(atan2) BINARY(hypot)
    printf("%llx %llx\n", r.half[1], r.half[0]);
  }
}
