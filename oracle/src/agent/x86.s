# The agent for x86-64. It needs no extension beyond SSE2, unless a record asks for one. x86.rs fills in the braces.

.equ HEADER, 8                  # in VARIABLES, after RECORD: the sizes of the request and of the reply
.equ COMMAND, 24                # the command that is running
.equ IMAGE, 512                 # for fxsave
.equ STACK, 4096
.equ RFLAGS, REGISTERS + 8 * 16
.equ FS_BASE, REGISTERS + 8 * 17
.equ GS_BASE, REGISTERS + 8 * 18
.equ VECTORS, REGISTERS + 8 * 20
.equ X87_REGISTERS, REGISTERS + 8 * 84
.equ MXCSR, REGISTERS + 8 * 100
.equ X87, REGISTERS + 8 * 101
.equ USER_FLAGS, {user_flags}
.equ TRAP_AND_ALIGNMENT_FLAGS, 0x40100
.equ CONTEXT, 40                # uc_mcontext in a ucontext_t
.equ CONTEXT_RIP, CONTEXT + 8 * 16
.equ CONTEXT_RFLAGS, CONTEXT + 8 * 17
.equ SA_SIGINFO_ONSTACK_NODEFER_RESTORER, 0x4c000004
.equ PROT_READ_WRITE, 3
.equ MAP_PRIVATE_ANONYMOUS_FIXED, 0x32

_start:
    movabs rdi, VARIABLES
    mov esi, DATA_BYTES
    mov edx, PROT_READ_WRITE
    mov r10d, MAP_PRIVATE_ANONYMOUS_FIXED
    mov r8, -1
    xor r9d, r9d
    mov eax, MMAP
    syscall
    lea rdi, [rip + signal_stack]
    xor esi, esi
    mov eax, SIGALTSTACK
    syscall
    .set n, 0
    .rept 32
    .if (SIGNALS >> n) & 1
    mov edi, n
    lea rsi, [rip + action]
    xor edx, edx
    mov r10d, 8
    mov eax, SIGACTION
    syscall
    .endif
    .set n, n + 1
    .endr
    lea rsi, [rip + greeting]
    mov edx, 8
    call send

serve:
    movabs rbp, VARIABLES
    lea rsp, [rbp + STACK]
    lea rsi, [rbp + HEADER]
    mov edx, 16
    call receive
    movabs rsi, BUFFER
    mov rbx, rsi
    mov rdx, [rbp + HEADER]
    call receive
command:
    mov rcx, [rbx]
    mov rax, [rbx + 8]
    mov rdi, [rbx + 16]
    mov rsi, [rbx + 24]
    mov rdx, [rbx + 32]
    mov r10, [rbx + 40]
    mov r8, [rbx + 48]
    mov r9, [rbx + 56]
    test rcx, rcx
    jz reply
    cmp rcx, DO_SYSCALL
    je system_call
    cmp rcx, DO_RUN
    jne copy
    mov [rbp + COMMAND], rbx
    mov [rbp + RECORD], rax
resume:
    movabs rbp, VARIABLES
    mov rbx, [rbp + RECORD]
    jmp run
copy:                           # rsi bytes from rdi to rax
    mov rcx, [rdi + rsi - 8]
    mov [rax + rsi - 8], rcx
    sub rsi, 8
    jg copy
    jmp next_command
system_call:
    syscall
    mov [rbx + 8], rax
next_command:
    add rbx, COMMAND_BYTES
    jmp command
ran:
    mov rbx, [rbp + COMMAND]
    jmp next_command
reply:
    lea rsp, [rbp + STACK]
    lea rsi, [rbp + HEADER]
    mov edx, 16
    call send
    movabs rsi, BUFFER
    mov rdx, [rbp + HEADER + 8]
    call send
    jmp serve

receive:                        # rdx bytes at rsi
    xor edi, edi
    mov r8d, READ
    jmp 2f
send:
    mov edi, 1
    mov r8d, WRITE
    jmp 2f
1:  mov eax, r8d
    syscall
    test rax, rax
    jle quit
    add rsi, rax
    sub rdx, rax
2:  test rdx, rdx
    jnz 1b
    ret
quit:
    xor edi, edi
    mov eax, EXIT_GROUP
    syscall

# From here on rbx is the record. Each variant loads it, jumps to the program, and stores it again.
{variants}

# After a trap, the signal handler has stored the general registers and the flags.
trapped:
    movabs rbp, VARIABLES
    mov rbx, [rbp + RECORD]
finish:
    cld
    and qword ptr [rbx + RFLAGS], USER_FLAGS
    mov rsi, [rbx + ADDRESS]
    mov rdi, [rbx + WINDOW]
    jmp 2f
1:  {copy_unit}
2:  cmp rdi, [rbx + NEXT]
    jb 1b
    mov r8d, [rbx + KIND]
    test r8d, IS_STORE_FLOATS
    jnz store_floats
next_record:
    mov rbx, [rbx + NEXT]
run:
    mov [rbp + RECORD], rbx
    mov r8d, [rbx + KIND]
    test r8d, r8d
    jz ran
    mov rsi, [rbx + WINDOW]
    mov rdi, [rbx + ADDRESS]
    jmp 2f
1:  {copy_unit}
2:  cmp rsi, [rbx + NEXT]
    jb 1b
    test r8d, IS_LOAD_FLOATS
    jnz load_floats
start_program:
    lea rsp, [rbx + RFLAGS]
    test r8d, IS_SPARES_0
    jnz enter_0
    test r8d, IS_SPARES_1
    jnz enter_1
    test r8d, IS_SPARES_2
    jnz enter_2
    popfq                       # for the flags that a return from a signal leaves alone
enter_exact:
    ud2

# A record has the x87 registers by their physical numbers, and the image has them from the top of the stack.
load_floats:
    mov rax, [rbx + X87]
    mov [rbp + IMAGE], rax
    mov ecx, [rbx + MXCSR]
    mov [rbp + IMAGE + 24], ecx
    shr eax, 27 - 4
    .set n, 0
    .rept 8
    and eax, 0x70
    mov rcx, [rbx + rax + X87_REGISTERS]
    mov rdx, [rbx + rax + X87_REGISTERS + 8]
    mov [rbp + IMAGE + 32 + 16 * n], rcx
    mov [rbp + IMAGE + 40 + 16 * n], rdx
    add eax, 16
    .set n, n + 1
    .endr
    fxrstor [rbp + IMAGE]
    test r8d, IS_OPTION_1
    jz 1f
    mov rax, [rbx + FS_BASE]
    wrfsbase rax
    mov rax, [rbx + GS_BASE]
    wrgsbase rax
1:  test r8d, IS_OPTION_0
    jz 2f
    {load_ymm}
    jmp start_program
2:  {load_xmm}
    jmp start_program

store_floats:
    fxsave [rbp + IMAGE]
    mov ecx, [rbp + IMAGE + 24]
    mov [rbx + MXCSR], ecx
    mov cl, [rbp + IMAGE + 4]
    mov [rbx + X87 + 4], cl
    mov eax, [rbp + IMAGE]
    mov [rbx + X87], eax
    shr eax, 27 - 4
    .set n, 0
    .rept 8
    and eax, 0x70
    mov rcx, [rbp + IMAGE + 32 + 16 * n]
    movzx edx, word ptr [rbp + IMAGE + 40 + 16 * n]
    mov [rbx + rax + X87_REGISTERS], rcx
    mov [rbx + rax + X87_REGISTERS + 8], rdx
    add eax, 16
    .set n, n + 1
    .endr
    test r8d, IS_OPTION_1
    jz 1f
    rdfsbase rax
    mov [rbx + FS_BASE], rax
    rdgsbase rax
    mov [rbx + GS_BASE], rax
1:  test r8d, IS_OPTION_0
    jz 2f
    {store_ymm}
    jmp next_record
2:  {store_xmm}
    jmp next_record

# edi is the signal, and rdx the context. Only the return gives the program's float registers back.
handler:
    movabs rbp, VARIABLES
    mov rbx, [rbp + RECORD]
    mov rcx, [rdx + CONTEXT_RIP]
    lea rax, [rip + enter_exact]
    cmp rcx, rax
    je 1f
    mov [rbx + STOP], edi
    mov [rbx + PC], rcx
    {context_to_record}
    mov rax, [rdx + CONTEXT_RFLAGS]
    mov [rbx + RFLAGS], rax
    and qword ptr [rdx + CONTEXT_RFLAGS], ~TRAP_AND_ALIGNMENT_FLAGS     # or the agent would trap for ever
    lea rax, [rip + trapped]
    mov [rdx + CONTEXT_RIP], rax
    ret
1:  mov rax, [rbx + PC]
    mov [rdx + CONTEXT_RIP], rax
    {record_to_context}
    ret
restorer:
    mov eax, SIGRETURN
    syscall

.balign 8
greeting:
    .8byte GREETING
signal_stack:
    .8byte SIGNAL_STACK, 0, SIGNAL_STACK_BYTES
action:
    .8byte handler, SA_SIGINFO_ONSTACK_NODEFER_RESTORER, restorer, 0
