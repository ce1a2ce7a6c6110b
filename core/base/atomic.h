/* Atomic add, exchange and clearing, for compilers with or without <stdatomic.h>. */
#ifndef TILTH_BASE_ATOMIC_H
#define TILTH_BASE_ATOMIC_H

#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#define TL_ATOMIC_ADD(target, amount)                                                              \
    ((uint32_t)_InterlockedExchangeAdd((volatile long *)(target), (long)(amount)))
#define TL_ATOMIC_SWAP(target, value)                                                              \
    ((uint32_t)_InterlockedExchange((volatile long *)(target), (long)(value)))
#define TL_ATOMIC_CLEAR(target) ((void)TL_ATOMIC_SWAP(target, 0))
#else
#define TL_ATOMIC_ADD(target, amount) __atomic_fetch_add(target, amount, __ATOMIC_RELAXED)
#define TL_ATOMIC_SWAP(target, value) __atomic_exchange_n(target, value, __ATOMIC_ACQ_REL)
#define TL_ATOMIC_CLEAR(target) __atomic_store_n(target, 0, __ATOMIC_RELEASE)
#endif

#endif
