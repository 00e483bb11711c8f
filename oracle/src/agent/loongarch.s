# The agent for LoongArch64. It needs only the base, unless a record asks for floats, and it uses no stack.
# loongarch.rs fills in the braces.

.equ HEADER, 8                  # in VARIABLES, after RECORD: the sizes of the request and of the reply
.equ COMMAND, 24                # the command that is running
.equ SCRATCH, 32
.equ FLOATS, REGISTERS + 8 * 32
.equ FCC, FLOATS + 8 * 32
.equ FCSR, FCC + 8 * 8
.equ CONTEXT, 176               # uc_mcontext in a ucontext_t: pc, then r0 to r31
.equ SA_SIGINFO_ONSTACK_NODEFER, 0x48000004
.equ PROT_READ_WRITE, 3
.equ MAP_PRIVATE_ANONYMOUS_FIXED, 0x32
.equ SIGSEGV, 11
.equ SIGSYS, 31

_start:
    li.d $a0, VARIABLES
    li.d $a1, DATA_BYTES
    li.d $a2, PROT_READ_WRITE
    li.d $a3, MAP_PRIVATE_ANONYMOUS_FIXED
    li.d $a4, -1
    li.d $a5, 0
    li.d $a7, MMAP
    syscall 0
    la.local $a0, signal_stack
    li.d $a1, 0
    li.d $a7, SIGALTSTACK
    syscall 0
    .set n, 0
    .rept 32
    .if (SIGNALS >> n) & 1
    li.d $a0, n
    la.local $a1, action
    li.d $a2, 0
    li.d $a3, 8
    li.d $a7, SIGACTION
    syscall 0
    .endif
    .set n, n + 1
    .endr
    la.local $s3, greeting
    li.d $s4, 8
    bl send

serve:
    li.d $s0, VARIABLES
    addi.d $s3, $s0, HEADER
    li.d $s4, 16
    bl receive
    li.d $s3, BUFFER
    ld.d $s4, $s0, HEADER
    bl receive
    li.d $s1, BUFFER
command:
    ld.d $t0, $s1, 0
    ld.d $a7, $s1, 8
    ld.d $a0, $s1, 16
    ld.d $a1, $s1, 24
    ld.d $a2, $s1, 32
    ld.d $a3, $s1, 40
    ld.d $a4, $s1, 48
    ld.d $a5, $s1, 56
    beqz $t0, reply
    li.d $t1, DO_SYSCALL
    beq $t0, $t1, call
    li.d $t1, DO_RUN
    bne $t0, $t1, copy
    st.d $s1, $s0, COMMAND
    move $s1, $a7
    b run
resume:
    li.d $s0, VARIABLES
    ld.d $s1, $s0, RECORD
    b run
copy:                           # a1 bytes from a0 to a7
    add.d $a1, $a1, $a0
1:  ld.d $t1, $a0, 0
    st.d $t1, $a7, 0
    addi.d $a0, $a0, 8
    addi.d $a7, $a7, 8
    bltu $a0, $a1, 1b
    ibar 0
    b next_command
call:
    syscall 0
    st.d $a0, $s1, 8
next_command:
    addi.d $s1, $s1, COMMAND_BYTES
    b command
ran:
    ld.d $s1, $s0, COMMAND
    b next_command
reply:
    addi.d $s3, $s0, HEADER
    li.d $s4, 16
    bl send
    li.d $s3, BUFFER
    ld.d $s4, $s0, HEADER + 8
    bl send
    b serve

receive:                        # s4 bytes at s3
    li.d $s2, 0
    li.d $a7, READ
    b 2f
send:
    li.d $s2, 1
    li.d $a7, WRITE
    b 2f
1:  move $a0, $s2
    move $a1, $s3
    move $a2, $s4
    syscall 0
    blez $a0, leave
    add.d $s3, $s3, $a0
    sub.d $s4, $s4, $a0
2:  bnez $s4, 1b
    ret
leave:
    li.d $a0, 0
    li.d $a7, EXIT_GROUP
    syscall 0

# From here on s1 is the record. Each variant loads it, jumps to the program, and stores it again.
{variants}

# After a trap, the signal handler has stored the integer registers.
trapped:
    li.d $s0, VARIABLES
    ld.d $s1, $s0, RECORD
finish:
    ld.d $t1, $s1, ADDRESS
    ld.d $t2, $s1, WINDOW
    ld.d $t4, $s1, NEXT
    beq $t2, $t4, 2f
1:  {copy_unit}
    bne $t2, $t4, 1b
2:  ld.d $t0, $s1, KIND
    andi $t1, $t0, IS_STORE_FLOATS
    beqz $t1, 3f
    {store_floats}
    {store_conditions}
    movfcsr2gr $t1, $fcsr0
    st.d $t1, $s1, FCSR
3:  move $s1, $t4
run:
    li.d $s0, VARIABLES
    st.d $s1, $s0, RECORD
    ld.d $t0, $s1, KIND
    ld.d $t1, $s1, WINDOW
    ld.d $t4, $s1, NEXT
    beq $t1, $t4, 1f
    ld.d $t2, $s1, ADDRESS
2:  {copy_unit}
    bne $t1, $t4, 2b
1:  andi $t1, $t0, IS_ATOMICS | IS_LOAD_FLOATS
    beqz $t1, 3f
    andi $t1, $t0, IS_ATOMICS
    beqz $t1, 2f
    ll.w $t1, $s0, SCRATCH
    sc.w $t1, $s0, SCRATCH
2:  andi $t1, $t0, IS_LOAD_FLOATS
    beqz $t1, 3f
    {load_floats}
    {load_conditions}
    ld.d $t1, $s1, FCSR
    movgr2fcsr $fcsr0, $t1
3:  andi $t1, $t0, IS_SPARES_0
    bnez $t1, enter_0
    andi $t1, $t0, IS_SPARES_1
    bnez $t1, enter_1
    andi $t1, $t0, IS_SPARES_2
    bnez $t1, enter_2
    beqz $t0, ran
    li.d $sp, 0                 # off the signal stack, so that frames do not pile up
enter_exact:
    .4byte 0

# a0 is the signal, and a2 the context. The float registers are still the program's.
handler:
    li.d $s0, VARIABLES
    ld.d $s1, $s0, RECORD
    ld.d $t0, $a2, CONTEXT
    la.local $t1, enter_exact
    beq $t0, $t1, 2f
    li.d $t1, SIGSYS            # older kernels send it for a failed check of bounds
    bne $a0, $t1, 1f
    li.d $a0, SIGSEGV
1:  st.d $a0, $s1, STOP
    st.d $t0, $s1, PC
    {context_to_record}
    b finish
2:  ld.d $t0, $s1, PC
    st.d $t0, $a2, CONTEXT
    {record_to_context}
    li.d $a7, SIGRETURN
    syscall 0

.balign 8
greeting:
    .8byte GREETING
signal_stack:
    .8byte SIGNAL_STACK, 0, SIGNAL_STACK_BYTES
action:
    .8byte handler, SA_SIGINFO_ONSTACK_NODEFER, 0
