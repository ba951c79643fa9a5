// The part of CUDA C++ that vxlite's kernels use, for a host compiler. __CUDA_ARCH__ is not
// defined. It includes no library header, which keeps a compile short.
#include "conformance/standin/kernel.h"

static standin_machine *standin;

#define threadIdx (standin->thread)
#define blockIdx (standin->block)
#define blockDim (standin->block_size)
#define gridDim (standin->grid_size)
constexpr int warpSize = 32;

#define __global__
#define __device__
#define __constant__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
// One block runs at a time, and the driver fills this section with garbage before each.
#define __shared__ static __attribute__((section("standin_shared"), used))
// compile.c finds the kernels by this name, in the preprocessed source.
#define __launch_bounds__(threads, ...) __attribute__((standin_bounds(threads)))

// ---- Vector types, whose alignment is checked on each access ----

#define STANDIN_VECTORS(name, T)                                                                   \
    struct alignas(2 * sizeof(T)) name##2                                                          \
    {                                                                                              \
        T x, y;                                                                                    \
    };                                                                                             \
    struct alignas(4 * sizeof(T)) name##4                                                          \
    {                                                                                              \
        T x, y, z, w;                                                                              \
    };                                                                                             \
    static inline name##2 make_##name##2(T x, T y)                                                 \
    {                                                                                              \
        return {x, y};                                                                             \
    }                                                                                              \
    static inline name##4 make_##name##4(T x, T y, T z, T w)                                       \
    {                                                                                              \
        return {x, y, z, w};                                                                       \
    }

STANDIN_VECTORS(char, signed char)
STANDIN_VECTORS(uchar, unsigned char)
STANDIN_VECTORS(short, short)
STANDIN_VECTORS(ushort, unsigned short)
STANDIN_VECTORS(int, int)
STANDIN_VECTORS(uint, unsigned)
STANDIN_VECTORS(float, float)
using size_t = decltype(sizeof 0);
using ptrdiff_t = long;

struct standin_location {
    const char *file;
    unsigned line, column;
};

// The compiler's checks call these. Each one's data starts with a location.
extern "C" void __ubsan_handle_type_mismatch_v1_abort(void *data, void *)
{
    auto *at = static_cast<standin_location *>(data);
    standin->fault("a misaligned access", at->file, at->line);
    __builtin_trap();
}

// ---- Arithmetic ----

extern "C" {
float sqrtf(float), fmaf(float, float, float), fabsf(float), copysignf(float, float);
float floorf(float), ceilf(float), truncf(float), rintf(float);
float fminf(float, float), fmaxf(float, float);
int abs(int);
void *memcpy(void *, const void *, size_t);
}

template <class A, class B> static inline auto min(A a, B b)
{
    return a < b ? +a : +b;
}
template <class A, class B> static inline auto max(A a, B b)
{
    return a > b ? +a : +b;
}
static inline float min(float a, float b)
{
    return fminf(a, b);
}
static inline float max(float a, float b)
{
    return fmaxf(a, b);
}

static inline int __float_as_int(float x)
{
    return __builtin_bit_cast(int, x);
}
static inline unsigned __float_as_uint(float x)
{
    return __builtin_bit_cast(unsigned, x);
}
static inline float __int_as_float(int x)
{
    return __builtin_bit_cast(float, x);
}
static inline float __uint_as_float(unsigned x)
{
    return __builtin_bit_cast(float, x);
}

static inline int __float2int_rz(float x)
{
    return x != x ? 0 : x >= 0x1p31f ? 0x7fffffff : x <= -0x1p31f ? -0x7fffffff - 1 : int(x);
}
static inline int __float2int_rd(float x)
{
    return __float2int_rz(floorf(x));
}
static inline int __float2int_rn(float x)
{
    return __float2int_rz(rintf(x));
}

static inline int __popc(unsigned x)
{
    return __builtin_popcount(x);
}
static inline int __clz(int x)
{
    return x ? __builtin_clz(x) : 32;
}
static inline int __ffs(int x)
{
    return __builtin_ffs(x);
}
static inline unsigned __umulhi(unsigned a, unsigned b)
{
    return 1ull * a * b >> 32;
}

static inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return (1ull * high << 32 | low) >> shift % 32;
}

static inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= ((1ull * high << 32 | low) >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
    return result;
}

// Two 16-bit lanes in a word.
#define STANDIN_HALVES(name, T, result)                                                            \
    static inline unsigned name(unsigned left, unsigned right)                                     \
    {                                                                                              \
        auto lane = [](int a, int b) { return unsigned(result) & 0xffff; };                        \
        return lane((T)left, (T)right) | lane((T)(left >> 16), (T)(right >> 16)) << 16;            \
    }

STANDIN_HALVES(__vadd2, short, a + b)
STANDIN_HALVES(__vsub2, short, a - b)
STANDIN_HALVES(__vmins2, short, min(a, b))
STANDIN_HALVES(__vmaxs2, short, max(a, b))
STANDIN_HALVES(__vminu2, unsigned short, min(a, b))
STANDIN_HALVES(__vmaxu2, unsigned short, max(a, b))

// ---- Memory. Threads switch only at barriers, so every operation is atomic. ----

template <class T> static inline T __ldg(const T *from)
{
    return *from;
}
static inline void __threadfence() {}

#define STANDIN_ATOMIC(name, result)                                                               \
    template <class T, class V> static inline T name(T *at, V given)                               \
    {                                                                                              \
        T old = *at, value = given;                                                                \
        *at = result;                                                                              \
        return old;                                                                                \
    }

STANDIN_ATOMIC(atomicAdd, old + value)
STANDIN_ATOMIC(atomicMin, min(old, value))
STANDIN_ATOMIC(atomicMax, max(old, value))
STANDIN_ATOMIC(atomicOr, old | value)
STANDIN_ATOMIC(atomicExch, value)

// ---- Barriers and warps ----

static inline int __syncthreads_count(int predicate)
{
    return standin->barrier(predicate);
}
static inline int __syncthreads_or(int predicate)
{
    return standin->barrier(predicate) != 0;
}
static inline void __syncthreads()
{
    standin->barrier(0);
}
static inline void __syncwarp(unsigned mask = ~0u)
{
    standin->exchange(mask, 0, 0);
}

static inline unsigned __ballot_sync(unsigned mask, int predicate)
{
    return standin->exchange(mask, predicate != 0, 0).ballot;
}
static inline int __any_sync(unsigned mask, int predicate)
{
    return !!__ballot_sync(mask, predicate);
}
static inline int __all_sync(unsigned mask, int predicate)
{
    return !__ballot_sync(mask, !predicate);
}

template <class T> static inline T standin_shuffle(unsigned mask, T value, unsigned source)
{
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    bits = standin->exchange(mask, bits, source).value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

template <class T> static inline auto __shfl_sync(unsigned mask, T value, int lane, int width = 32)
{
    return standin_shuffle(mask, +value, (standin->lane & -width) | (lane & (width - 1)));
}

template <class T>
static inline auto __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32)
{
    unsigned lane = standin->lane;
    return standin_shuffle(mask, +value, lane % width >= delta ? lane - delta : lane);
}

template <class T>
static inline auto __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32)
{
    unsigned lane = standin->lane;
    return standin_shuffle(mask, +value, lane % width + delta < width ? lane + delta : lane);
}

template <class T>
static inline auto __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32)
{
    unsigned lane = standin->lane, source = (lane ^ bits) % 32;
    return standin_shuffle(mask, +value, source / width <= lane / width ? source : lane);
}

// ---- What the driver needs to call a kernel ----

template <class T> constexpr bool standin_is_pointer = false;
template <class T> constexpr bool standin_is_pointer<T *> = true;

template <auto kernel> struct standin_entry;
template <class... T, void (*kernel)(T...)> struct standin_entry<kernel> {
    static constexpr unsigned count = sizeof...(T);
    static constexpr standin_parameter parameters[] = {{sizeof(T), standin_is_pointer<T>}..., {}};

    struct call {
        call(T... values)
        {
            kernel(values...);
        }
    };

    // Braces evaluate their elements in order.
    static void run(void *const *next)
    {
        call{*static_cast<T *>(*next++)...};
    }
};

__shared__ char standin_first_shared;
extern "C" __attribute__((visibility("hidden"))) char __start_standin_shared[],
    __stop_standin_shared[];

static constexpr standin_kernel standin_describe(auto entry, unsigned max_threads)
{
    return {entry.run,
            max_threads,
            entry.count,
            entry.parameters,
            __start_standin_shared,
            __stop_standin_shared,
            &standin};
}
