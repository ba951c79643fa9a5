/* Switches between stacks. swapcontext makes a system call each time, so x86-64 has its own. */
#ifndef VXL_STANDIN_FIBER_H
#define VXL_STANDIN_FIBER_H

#include <stddef.h>

#ifdef __x86_64__

struct fiber {
    void *stack, *frame;
    void (*resume)(void);
};

/* size is a multiple of 16, and entry does not return. */
static inline void fiber_create(struct fiber *fiber, char *stack, size_t size, void (*entry)(void))
{
    /* A function starts with a return address on the stack. */
    *fiber = (struct fiber){.stack = stack + size - sizeof(void *), .resume = entry};
}

/* Every register counts as lost, so the compiler saves just those in use. */
static inline void fiber_switch(struct fiber *from, struct fiber *to)
{
    __asm__ volatile("leaq 1f(%%rip), %%rax\n"
                     "movq %%rsp, 0(%0)\n"
                     "movq %%rbp, 8(%0)\n"
                     "movq %%rax, 16(%0)\n"
                     "movq 0(%1), %%rsp\n"
                     "movq 8(%1), %%rbp\n"
                     "jmpq *16(%1)\n"
                     "1:"
                     : "+D"(from), "+S"(to)
                     :
                     : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
                       "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                       "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
                       "memory", "cc");
}

#else

#include <ucontext.h>

struct fiber {
    ucontext_t context;
};

static inline void fiber_create(struct fiber *fiber, char *stack, size_t size, void (*entry)(void))
{
    getcontext(&fiber->context);
    fiber->context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    makecontext(&fiber->context, entry, 0);
}

static inline void fiber_switch(struct fiber *from, struct fiber *to)
{
    swapcontext(&from->context, &to->context);
}

#endif

#endif
