# The agent for PowerPC. It needs only the fixed-point base, unless a record asks for more, and it uses no stack.
# ppc.rs fills in the braces, and explains `get`, `put` and `set`. r14 points to VARIABLES.

.equ HEADER, 8                  # in VARIABLES, after RECORD: the sizes of the request and of the reply
.equ COMMAND, 24                # the command that is running
.equ SCRATCH, 32
.equ ZERO, 48
.equ FLOATS, 64                 # the vector-scalar registers in the machine's own order, then FPSCR
.equ OWN_FPSCR, FLOATS + 16 * 64
.equ CR, REGISTERS + 8 * 33
.equ XER, REGISTERS + 8 * 34
.equ LR, REGISTERS + 8 * 35
.equ CTR, REGISTERS + 8 * 36
.equ TAR, REGISTERS + 8 * 37
.equ VECTORS, REGISTERS + 8 * 38
.equ FPSCR, VECTORS + 16 * 64
.equ VSCR, FPSCR + 8
.equ VRSAVE, VSCR + 8
.equ CONTEXT, 232               # gp_regs in a ucontext_t
.equ CONTEXT_PC, CONTEXT + 8 * 32
.equ CONTEXT_FPSCR, CONTEXT + 8 * (48 + 32)
.equ IS_VSX, IS_OPTION_0
.equ IS_TAR, IS_OPTION_1
.equ SA_SIGINFO_ONSTACK_NODEFER, 0x48000004
.equ PROT_READ_WRITE, 3
.equ MAP_PRIVATE_ANONYMOUS_FIXED, 0x32
.equ SIGFPE, 8

_start:
    set 14, VARIABLES
    mr 3, 14
    set 4, DATA_BYTES
    li 5, PROT_READ_WRITE
    li 6, MAP_PRIVATE_ANONYMOUS_FIXED
    li 7, -1
    li 8, 0
    li 0, MMAP
    sc
    set 3, signal_stack
    li 4, 0
    li 0, SIGALTSTACK
    sc
    .set n, 0
    .rept 32
    .if (SIGNALS >> n) & 1
    li 3, n
    set 4, action
    li 5, 0
    li 6, 8
    li 0, SIGACTION
    sc
    .endif
    .set n, n + 1
    .endr
    set 3, GREETING
    put 3, SCRATCH(14)
    addi 16, 14, SCRATCH
    li 17, 8
    bl send

serve:
    addi 16, 14, HEADER
    li 17, 16
    bl receive
    set 15, BUFFER
    mr 16, 15
    get 17, HEADER(14)
    bl receive
command:
    get 9, 0(15)
    get 10, 8(15)
    get 3, 16(15)
    get 4, 24(15)
    get 5, 32(15)
    get 6, 40(15)
    get 7, 48(15)
    get 8, 56(15)
    cmpdi 9, 0
    beq reply
    cmpdi 9, DO_SYSCALL
    beq call
    cmpdi 9, DO_RUN
    bne copy
    std 15, COMMAND(14)
    put 10, RECORD(14)
resume:
    set 14, VARIABLES
    get 15, RECORD(14)
    b run
copy:                           # r4 bytes from r3 to r10
    addic. 4, 4, -8
    ldx 5, 3, 4
    stdx 5, 10, 4
    cmpdi 1, 9, DO_COPY
    beq 1, 1f
    dcbst 10, 4
    sync
    icbi 10, 4
1:  bgt copy
    isync
    b next_command
call:
    mr 0, 10
    sc
    bns 1f
    neg 3, 3
1:
    put 3, 8(15)
next_command:
    addi 15, 15, COMMAND_BYTES
    b command
ran:
    ld 15, COMMAND(14)
    b next_command
reply:
    addi 16, 14, HEADER
    li 17, 16
    bl send
    set 16, BUFFER
    get 17, HEADER + 8(14)
    bl send
    b serve

receive:                        # r17 bytes at r16
    li 18, 0
    li 19, READ
    b 2f
send:
    li 18, 1
    li 19, WRITE
    b 2f
1:  mr 3, 18
    mr 4, 16
    mr 5, 17
    mr 0, 19
    sc
    bso leave
    cmpdi 3, 0
    beq leave
    add 16, 16, 3
    sub 17, 17, 3
2:  cmpdi 17, 0
    bne 1b
    blr
leave:
    li 3, 0
    li 0, EXIT_GROUP
    sc

# From here on r15 is the record. Each variant loads the general registers, jumps to the program, and stores them again.
{variants}

# After a trap, the signal handler has stored all but XER of what comes before the floats.
trapped:
    set 14, VARIABLES
    get 15, RECORD(14)
    b finish
returned:
    set 14, VARIABLES
    ld 3, REGISTERS(15)
    put 3, REGISTERS(15)
    mfcr 3
    put 3, CR(15)
    mflr 3
    put 3, LR(15)
    mfctr 3
    put 3, CTR(15)
    li 3, FINISHED
    put 3, STOP(15)
finish:
    mfxer 3
    put 3, XER(15)
    get 3, ADDRESS(15)
    get 4, WINDOW(15)
    get 16, NEXT(15)
    cmpd 4, 16
    beq 2f
1:  {copy_unit}
    cmpd 4, 16
    bne 1b
2:
    get 9, KIND(15)
    andi. 3, 9, IS_STORE_FLOATS
    beq next_record
    andi. 3, 9, IS_TAR
    beq 1f
    mftar 3
    put 3, TAR(15)
1:  andi. 3, 9, IS_VSX
    bne 2f
    {store_floats}
    b 3f
2:  {store_vectors}
    mfvscr 0
    xxswapd 32, 32
    mfvsrwz 3, 32
    put 3, VSCR(15)
    mfvrsave 3
    put 3, VRSAVE(15)
3:  mffs 0
    stfd 0, OWN_FPSCR(14)
    ld 3, OWN_FPSCR(14)
    put 3, FPSCR(15)
    addi 4, 14, FLOATS
    addi 5, 15, VECTORS
    addi 7, 14, OWN_FPSCR
4:  ld 3, 0(4)
    put 3, 8(5)
    ld 3, 8(4)
    put 3, 0(5)
    addi 4, 4, 16
    addi 5, 5, 16
    cmpd 4, 7
    bne 4b
next_record:
    mr 15, 16
run:
    put 15, RECORD(14)
    get 9, KIND(15)
    cmpdi 9, 0
    beq ran
    get 3, WINDOW(15)
    get 16, NEXT(15)
    cmpd 3, 16
    beq 2f
    get 4, ADDRESS(15)
1:  {copy_unit}
    cmpd 3, 16
    bne 1b
2:  andi. 3, 9, IS_ATOMICS | IS_LOAD_FLOATS
    beq load_status
    andi. 3, 9, IS_ATOMICS
    beq 1f
    li 3, SCRATCH
    stdcx. 3, 14, 3
1:  andi. 3, 9, IS_LOAD_FLOATS
    beq load_status
    andi. 3, 9, IS_TAR
    beq 1f
    get 3, TAR(15)
    mttar 3
1:  addi 4, 14, FLOATS
    addi 5, 15, VECTORS
    addi 7, 14, OWN_FPSCR
2:
    get 3, 8(5)
    std 3, 0(4)
    get 3, 0(5)
    std 3, 8(4)
    addi 4, 4, 16
    addi 5, 5, 16
    cmpd 4, 7
    bne 2b
    get 3, FPSCR(15)
    bl load_fpscr
    andi. 3, 9, IS_VSX
    bne 3f
    {load_floats}
    b load_status
3:
    get 3, VSCR(15)
    mtvsrd 32, 3
    xxswapd 32, 32
    mtvscr 0
    get 3, VRSAVE(15)
    mtvrsave 3
    {load_vectors}
load_status:
    get 3, XER(15)
    mtxer 3
    get 3, LR(15)
    mtlr 3
    get 3, CTR(15)
    mtctr 3
    get 4, CR(15)
    andi. 3, 9, IS_SPARES_0
    bne enter_0
    andi. 3, 9, IS_SPARES_1
    bne enter_1
    andi. 3, 9, IS_SPARES_2
    bne enter_2
    li 1, 0                     # off the signal stack, so that frames do not pile up
enter_exact:
    .4byte 0

load_fpscr:                     # from r3; it spoils f0
    lfd 0, ZERO(14)
    std 3, OWN_FPSCR(14)
may_signal:
    fadd 0, 0, 0                # some emulators raise again what the last operation did
    lfd 0, OWN_FPSCR(14)
    mtfsf 255, 0, 1, 0
    blr

# r3 is the signal, and r5 the context. The float registers and XER are still the program's, but FPSCR is not.
handler:
    set 14, VARIABLES
    get 15, RECORD(14)
    ld 4, CONTEXT_PC(5)
    set 6, enter_exact
    cmpd 4, 6
    beq 2f
    set 6, may_signal           # an emulator may take an exception there that is pending, or in what is loaded
    sub 6, 4, 6
    cmpldi 6, 12
    cmpdi 1, 3, SIGFPE
    crand lt, lt, 4*cr1+eq
    addi 6, 4, 4
    blt 3f
    put 3, STOP(15)
    put 4, PC(15)
    {context_to_record}
    ld 3, CONTEXT_FPSCR(5)
    cmpdi 3, 0
    beq finish
    get 9, KIND(15)
    andi. 9, 9, IS_VSX
    li 4, SCRATCH
    stfd 0, SCRATCH(14)
    beq 1f
    stxvd2x 0, 14, 4
1:  bl load_fpscr
    lfd 0, SCRATCH(14)
    beq finish
    lxvd2x 0, 14, 4
    b finish
2:
    {record_to_context}
    get 6, PC(15)
3:  std 6, CONTEXT_PC(5)
    blr

.balign 8
signal_stack:
    .8byte SIGNAL_STACK, 0, SIGNAL_STACK_BYTES
action:
    .8byte handler, SA_SIGINFO_ONSTACK_NODEFER, 0, 0
