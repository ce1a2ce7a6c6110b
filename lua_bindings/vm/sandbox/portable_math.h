/* Transcendental functions built only from exactly rounded operations, so that their bits do not
 * depend on the libm. They are accurate to a few units in the last place: pow to that times the
 * size of its exponent, and sine and cosine for angles up to 2^26. */
#ifndef TILTH_VM_SANDBOX_PORTABLE_MATH_H
#define TILTH_VM_SANDBOX_PORTABLE_MATH_H

double tb_exp(double x);
double tb_log(double x);
double tb_log_in_base(double x, double base); /* exact for whole powers of the base */
double tb_pow(double base, double exponent);
double tb_sin(double angle);
double tb_cos(double angle);
double tb_atan(double y, double x);

#endif
