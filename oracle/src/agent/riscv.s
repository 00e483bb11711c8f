# The agent for RV64. It needs only RV64I, unless a record asks for floats or atomics, and it uses no stack.
# riscv.rs fills in the braces.

.equ HEADER, 8                  # in VARIABLES, after RECORD: the sizes of the request and of the reply
.equ COMMAND, 24                # the command that is running
.equ SCRATCH, 32
.equ FLOATS, REGISTERS + 8 * 32
.equ CONTEXT, 176               # uc_mcontext in a ucontext_t: pc, then x1 to x31
.equ SA_SIGINFO_ONSTACK_NODEFER, 0x48000004
.equ PROT_READ_WRITE, 3
.equ MAP_PRIVATE_ANONYMOUS_FIXED, 0x32
.equ FLUSH_ICACHE, 259

_start:
    li a0, VARIABLES
    li a1, DATA_BYTES
    li a2, PROT_READ_WRITE
    li a3, MAP_PRIVATE_ANONYMOUS_FIXED
    li a4, -1
    li a5, 0
    li a7, MMAP
    ecall
    lla a0, signal_stack
    li a1, 0
    li a7, SIGALTSTACK
    ecall
    .set n, 0
    .rept 12
    .if (SIGNALS >> n) & 1
    li a0, n
    lla a1, action
    li a2, 0
    li a3, 8
    li a7, SIGACTION
    ecall
    .endif
    .set n, n + 1
    .endr
    lla s3, greeting
    li s4, 8
    jal send

serve:
    li s0, VARIABLES
    addi s3, s0, HEADER
    li s4, 16
    jal receive
    li s3, BUFFER
    ld s4, HEADER(s0)
    jal receive
    li s1, BUFFER
command:
    ld t0, 0(s1)
    ld a0, 16(s1)
    ld a1, 24(s1)
    ld a2, 32(s1)
    ld a3, 40(s1)
    ld a4, 48(s1)
    ld a5, 56(s1)
    ld a7, 8(s1)
    beqz t0, reply
    li t1, DO_SYSCALL
    beq t0, t1, call
    li t1, DO_RUN
    bne t0, t1, copy
    sd s1, COMMAND(s0)
    sd a7, RECORD(s0)
resume:
    li s0, VARIABLES
    ld s1, RECORD(s0)
    j run
copy:                           # a1 bytes from a0 to a7
    add a1, a1, a0
1:  ld t1, 0(a0)
    sd t1, 0(a7)
    addi a0, a0, 8
    addi a7, a7, 8
    bltu a0, a1, 1b
    li t1, DO_COPY
    beq t0, t1, next_command
    li a0, 0
    li a1, 0
    li a2, 0
    li a7, FLUSH_ICACHE
call:
    ecall
    sd a0, 8(s1)
next_command:
    addi s1, s1, COMMAND_BYTES
    j command
ran:
    ld s1, COMMAND(s0)
    j next_command
reply:
    addi s3, s0, HEADER
    li s4, 16
    jal send
    li s3, BUFFER
    ld s4, HEADER + 8(s0)
    jal send
    j serve

receive:                        # s4 bytes at s3
    li s2, 0
    li a7, READ
    j 2f
send:
    li s2, 1
    li a7, WRITE
    j 2f
1:  mv a0, s2
    mv a1, s3
    mv a2, s4
    ecall
    blez a0, leave
    add s3, s3, a0
    sub s4, s4, a0
2:  bnez s4, 1b
    ret
leave:
    li a0, 0
    li a7, EXIT_GROUP
    ecall

# From here on s1 is the record. Each variant loads it, jumps to the program, and stores it again.
{variants}

# After a trap, the signal handler has stored the integer registers.
trapped:
    li s0, VARIABLES
    ld s1, RECORD(s0)
finish:
    ld t1, ADDRESS(s1)
    ld t2, WINDOW(s1)
    ld t4, NEXT(s1)
    beq t2, t4, 2f
1:  {copy_unit}
    bne t2, t4, 1b
2:  ld t0, KIND(s1)
    andi t1, t0, IS_STORE_FLOATS
    beqz t1, 3f
    {store_floats}
    frcsr t1
    sd t1, FLOATS + 8 * 32(s1)
3:  mv s1, t4
run:
    li s0, VARIABLES
    sd s1, RECORD(s0)
    ld t0, KIND(s1)
    ld t1, WINDOW(s1)
    ld t4, NEXT(s1)
    beq t1, t4, 1f
    ld t2, ADDRESS(s1)
2:  {copy_unit}
    bne t1, t4, 2b
1:  andi t1, t0, IS_ATOMICS | IS_LOAD_FLOATS
    beqz t1, 3f
    andi t1, t0, IS_ATOMICS
    beqz t1, 2f
    addi t2, s0, SCRATCH
    lr.w t1, (t2)
    sc.w t1, t1, (t2)
2:  andi t1, t0, IS_LOAD_FLOATS
    beqz t1, 3f
    {load_floats}
    ld t1, FLOATS + 8 * 32(s1)
    fscsr t1
3:  andi t1, t0, IS_SPARES_0
    bnez t1, enter_0
    andi t1, t0, IS_SPARES_1
    bnez t1, enter_1
    andi t1, t0, IS_SPARES_2
    bnez t1, enter_2
    beqz t0, ran
    li sp, 0                    # off the signal stack, so that frames do not pile up
enter_exact:
    .4byte 0

# a0 is the signal, and a2 the context. The float registers are still the program's.
handler:
    li s0, VARIABLES
    ld s1, RECORD(s0)
    ld t0, CONTEXT(a2)
    lla t1, enter_exact
    beq t0, t1, 2f
    sd a0, STOP(s1)
    sd t0, PC(s1)
    {context_to_record}
    j finish
2:  ld t0, PC(s1)
    sd t0, CONTEXT(a2)
    {record_to_context}
    li a7, SIGRETURN
    ecall

.balign 8
greeting:
    .8byte GREETING
signal_stack:
    .8byte SIGNAL_STACK, 0, SIGNAL_STACK_BYTES
action:
    .8byte handler, SA_SIGINFO_ONSTACK_NODEFER, 0
