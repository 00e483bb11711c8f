// The agent for AArch64. It needs only Armv8.0, and it uses no stack. aarch64.rs fills in the braces.

.equ HEADER, 8                  // in VARIABLES, after RECORD: the sizes of the request and of the reply
.equ COMMAND, 24                // the command that is running
.equ LINK_AND_STACK, REGISTERS + 8 * 30
.equ FLAGS, REGISTERS + 8 * 33
.equ THREAD, REGISTERS + 8 * 34
.equ VECTORS, REGISTERS + 8 * 36
.equ CONTROL, REGISTERS + 8 * 100
.equ STATUS, REGISTERS + 8 * 101
.equ CONTEXT, 184               // in a ucontext_t: x0 to x30, sp, pc and pstate
.equ CONTEXT_PC, CONTEXT + 8 * 32
.equ CONTEXT_PSTATE, CONTEXT + 8 * 33
.equ SA_SIGINFO_ONSTACK_NODEFER, 0x48000004
.equ PROT_READ_WRITE, 3
.equ MAP_PRIVATE_ANONYMOUS_FIXED, 0x32

_start:
    ldr x0, =VARIABLES
    ldr x1, =DATA_BYTES
    mov x2, PROT_READ_WRITE
    mov x3, MAP_PRIVATE_ANONYMOUS_FIXED
    mov x4, -1
    mov x5, 0
    mov x8, MMAP
    svc 0
    adr x0, signal_stack
    mov x1, 0
    mov x8, SIGALTSTACK
    svc 0
    .set n, 0
    .rept 32
    .if (SIGNALS >> n) & 1
    mov x0, n
    adr x1, action
    mov x2, 0
    mov x3, 8
    mov x8, SIGACTION
    svc 0
    .endif
    .set n, n + 1
    .endr
    adr x1, greeting
    mov x2, 8
    bl send

serve:
    ldr x19, =VARIABLES
    add x1, x19, HEADER
    mov x2, 16
    bl receive
    ldr x20, =BUFFER
    mov x1, x20
    ldr x2, [x19, HEADER]
    bl receive
command:
    ldp x9, x8, [x20]
    ldp x0, x1, [x20, 16]
    ldp x2, x3, [x20, 32]
    ldp x4, x5, [x20, 48]
    cbz x9, reply
    cmp x9, DO_SYSCALL
    b.eq call
    cmp x9, DO_RUN
    b.ne copy
    str x20, [x19, COMMAND]
    str x8, [x19, RECORD]
resume:
    ldr x19, =VARIABLES
    ldr x20, [x19, RECORD]
    b run
copy:                           // x1 bytes from x0 to x8
    add x10, x8, x1
1:  subs x1, x1, 8
    ldr x2, [x0, x1]
    str x2, [x8, x1]
    b.gt 1b
    cmp x9, DO_COPY
    b.eq next_command
    and x0, x8, -16             // no line of a cache is shorter
    mov x1, x0
2:  dc cvau, x0
    add x0, x0, 16
    cmp x0, x10
    b.lo 2b
    dsb ish
3:  ic ivau, x1
    add x1, x1, 16
    cmp x1, x10
    b.lo 3b
    dsb ish
    isb
    b next_command
call:
    svc 0
    str x0, [x20, 8]
next_command:
    add x20, x20, COMMAND_BYTES
    b command
ran:
    ldr x20, [x19, COMMAND]
    b next_command
reply:
    add x1, x19, HEADER
    mov x2, 16
    bl send
    ldr x1, =BUFFER
    ldr x2, [x19, HEADER + 8]
    bl send
    b serve

receive:                        // x2 bytes at x1
    mov x9, 0
    mov x8, READ
    b 2f
send:
    mov x9, 1
    mov x8, WRITE
    b 2f
1:  mov x0, x9
    svc 0
    cmp x0, 0
    b.le quit
    add x1, x1, x0
    sub x2, x2, x0
2:  cbnz x2, 1b
    ret
quit:
    mov x0, 0
    mov x8, EXIT_GROUP
    svc 0

// From here on x20 is the record. Each variant loads x0 to x29, jumps to the program, and stores them again.
{variants}

// After a trap, the signal handler has stored the integer registers and the flags.
trapped:
    ldr x19, =VARIABLES
    ldr x20, [x19, RECORD]
    b finish
returned:
    mov x0, sp
    stp x30, x0, [x20, LINK_AND_STACK]
    mrs x0, nzcv
    str x0, [x20, FLAGS]
    mov x0, FINISHED
    str x0, [x20, STOP]
finish:
    mrs x0, tpidr_el0
    str x0, [x20, THREAD]
    ldp x1, x2, [x20, ADDRESS]
    ldr x3, [x20, NEXT]
    cmp x2, x3
    b.eq 2f
1:  {copy_unit}
    cmp x2, x3
    b.ne 1b
2:  ldr x9, [x20, KIND]
    tst x9, IS_STORE_FLOATS
    b.eq 3f
    {store_vectors}
    mrs x0, fpcr
    str x0, [x20, CONTROL]
    mrs x0, fpsr
    str x0, [x20, STATUS]
3:  mov x20, x3
run:
    ldr x19, =VARIABLES
    str x20, [x19, RECORD]
    ldr x9, [x20, KIND]
    cbz x9, ran
    ldp x2, x1, [x20, ADDRESS]
    ldr x3, [x20, NEXT]
    cmp x1, x3
    b.eq 2f
1:  {copy_unit}
    cmp x1, x3
    b.ne 1b
2:  tst x9, IS_LOAD_FLOATS
    b.eq 4f
    {load_vectors}
    ldr x0, [x20, CONTROL]      // an emulator is slow to write a system register, so each is compared first
    mrs x1, fpcr
    cmp x0, x1
    b.eq 3f
    msr fpcr, x0
3:  ldr x0, [x20, STATUS]
    mrs x1, fpsr
    cmp x0, x1
    b.eq 4f
    msr fpsr, x0
4:  ldp x0, x1, [x20, FLAGS]
    mrs x2, tpidr_el0
    cmp x1, x2
    b.eq 5f
    msr tpidr_el0, x1
5:  msr nzcv, x0
    ldp x30, x0, [x20, LINK_AND_STACK]
    mov sp, x0
    clrex
    and x0, x9, IS_SPARES_0
    cbnz x0, enter_0
    and x0, x9, IS_SPARES_1
    cbnz x0, enter_1
    and x0, x9, IS_SPARES_2
    cbnz x0, enter_2
enter_exact:
    udf 0

// x0 is the signal, and x2 the context. The vectors and the system registers are still the program's.
handler:
    ldr x19, =VARIABLES
    ldr x20, [x19, RECORD]
    ldr x1, [x2, CONTEXT_PC]
    adr x3, enter_exact
    cmp x1, x3
    b.eq 1f
    stp x0, x1, [x20, STOP]
    {context_to_record}
    ldr x0, [x2, CONTEXT_PSTATE]
    and x0, x0, 0xf0000000
    str x0, [x20, FLAGS]
    b finish
1:  ldr x0, [x20, PC]
    str x0, [x2, CONTEXT_PC]
    {record_to_context}
    mov x8, SIGRETURN
    svc 0

.balign 8
greeting:
    .8byte GREETING
signal_stack:
    .8byte SIGNAL_STACK, 0, SIGNAL_STACK_BYTES
action:
    .8byte handler, SA_SIGINFO_ONSTACK_NODEFER, 0, 0
