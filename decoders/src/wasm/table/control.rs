//! Control, locals and globals. The types of these depend on where they stand.

rows! {
    "core" {
        Unreachable 0x00 "unreachable" Plain;
        Nop 0x01 "nop" Plain [=>];
        Block 0x02 "block" Block;
        Loop 0x03 "loop" Block;
        If 0x04 "if" Block;
        Else 0x05 "else" Plain;
        End 0x0b "end" Plain;
        Br 0x0c "br" Index(Label);
        BrIf 0x0d "br_if" Index(Label);
        BrTable 0x0e "br_table" Labels;
        Return 0x0f "return" Plain;
        Call 0x10 "call" Index(Function);
        CallIndirect 0x11 "call_indirect" Pair(Signature, Table);
        Drop 0x1a "drop" Plain;
        Select 0x1b "select" Plain;
        LocalGet 0x20 "local.get" Index(Local);
        LocalSet 0x21 "local.set" Index(Local);
        LocalTee 0x22 "local.tee" Index(Local);
        GlobalGet 0x23 "global.get" Index(Global);
        GlobalSet 0x24 "global.set" Index(Global);
    }
    "reference-types" {
        TypedSelect 0x1c "select" Typed;
    }
    "tail-call" {
        ReturnCall 0x12 "return_call" Index(Function);
        ReturnCallIndirect 0x13 "return_call_indirect" Pair(Signature, Table);
    }
}
