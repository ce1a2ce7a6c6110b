/* Threads, mutexes and condition variables, on Windows and POSIX. */
#ifndef TILTH_BASE_THREADS_H
#define TILTH_BASE_THREADS_H

#ifdef _WIN32

#include <windows.h>

typedef HANDLE tl_thread;
typedef SRWLOCK tl_lock;
typedef CONDITION_VARIABLE tl_condition;
#define TL_THREAD_RESULT DWORD WINAPI
#define TL_THREAD_START(thread, run, argument)                                                     \
    ((*(thread) = CreateThread(NULL, 0, run, argument, 0, NULL)) != NULL)
#define TL_THREAD_JOIN(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define TL_LOCK_INIT(lock) InitializeSRWLock(lock)
#define TL_LOCK_FREE(lock) (void)(lock)
#define TL_LOCK(lock) AcquireSRWLockExclusive(lock)
#define TL_UNLOCK(lock) ReleaseSRWLockExclusive(lock)
#define TL_CONDITION_INIT(signal) InitializeConditionVariable(signal)
#define TL_CONDITION_FREE(signal) (void)(signal)
#define TL_WAIT(signal, lock) SleepConditionVariableSRW(signal, lock, INFINITE, 0)
#define TL_WAKE_ALL(signal) WakeAllConditionVariable(signal)

#else

#include <pthread.h>

typedef pthread_t tl_thread;
typedef pthread_mutex_t tl_lock;
typedef pthread_cond_t tl_condition;
#define TL_THREAD_RESULT void *
#define TL_THREAD_START(thread, run, argument) (pthread_create(thread, NULL, run, argument) == 0)
#define TL_THREAD_JOIN(thread) pthread_join(thread, NULL)
#define TL_LOCK_INIT(lock) pthread_mutex_init(lock, NULL)
#define TL_LOCK_FREE(lock) pthread_mutex_destroy(lock)
#define TL_LOCK(lock) pthread_mutex_lock(lock)
#define TL_UNLOCK(lock) pthread_mutex_unlock(lock)
#define TL_CONDITION_INIT(signal) pthread_cond_init(signal, NULL)
#define TL_CONDITION_FREE(signal) pthread_cond_destroy(signal)
#define TL_WAIT(signal, lock) pthread_cond_wait(signal, lock)
#define TL_WAKE_ALL(signal) pthread_cond_broadcast(signal)

#endif

#endif
