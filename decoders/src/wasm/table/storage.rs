//! Memory, tables and references.

rows! {
    "core" {
        I32Load 0x28 "i32.load" Memory(4) [I32 => I32];
        I64Load 0x29 "i64.load" Memory(8) [I32 => I64];
        F32Load 0x2a "f32.load" Memory(4) [I32 => F32];
        F64Load 0x2b "f64.load" Memory(8) [I32 => F64];
        I32Load8S 0x2c "i32.load8_s" Memory(1) [I32 => I32];
        I32Load8U 0x2d "i32.load8_u" Memory(1) [I32 => I32];
        I32Load16S 0x2e "i32.load16_s" Memory(2) [I32 => I32];
        I32Load16U 0x2f "i32.load16_u" Memory(2) [I32 => I32];
        I64Load8S 0x30 "i64.load8_s" Memory(1) [I32 => I64];
        I64Load8U 0x31 "i64.load8_u" Memory(1) [I32 => I64];
        I64Load16S 0x32 "i64.load16_s" Memory(2) [I32 => I64];
        I64Load16U 0x33 "i64.load16_u" Memory(2) [I32 => I64];
        I64Load32S 0x34 "i64.load32_s" Memory(4) [I32 => I64];
        I64Load32U 0x35 "i64.load32_u" Memory(4) [I32 => I64];
        I32Store 0x36 "i32.store" Memory(4) [I32 I32 =>];
        I64Store 0x37 "i64.store" Memory(8) [I32 I64 =>];
        F32Store 0x38 "f32.store" Memory(4) [I32 F32 =>];
        F64Store 0x39 "f64.store" Memory(8) [I32 F64 =>];
        I32Store8 0x3a "i32.store8" Memory(1) [I32 I32 =>];
        I32Store16 0x3b "i32.store16" Memory(2) [I32 I32 =>];
        I64Store8 0x3c "i64.store8" Memory(1) [I32 I64 =>];
        I64Store16 0x3d "i64.store16" Memory(2) [I32 I64 =>];
        I64Store32 0x3e "i64.store32" Memory(4) [I32 I64 =>];
        MemorySize 0x3f "memory.size" Index(Zero) [=> I32];
        MemoryGrow 0x40 "memory.grow" Index(Zero) [I32 => I32];
    }
    "bulk-memory" {
        MemoryInit 0xfc08 "memory.init" Pair(Data, Only) [I32 I32 I32 =>];
        DataDrop 0xfc09 "data.drop" Index(Data) [=>];
        MemoryCopy 0xfc0a "memory.copy" Pair(Only, Only) [I32 I32 I32 =>];
        MemoryFill 0xfc0b "memory.fill" Index(Only) [I32 I32 I32 =>];
        TableInit 0xfc0c "table.init" Pair(Element, Table) [I32 I32 I32 =>];
        ElemDrop 0xfc0d "elem.drop" Index(Element) [=>];
        TableCopy 0xfc0e "table.copy" Pair(Table, Table) [I32 I32 I32 =>];
    }
    "reference-types" {
        TableGet 0x25 "table.get" Index(Table);
        TableSet 0x26 "table.set" Index(Table);
        RefNull 0xd0 "ref.null" Null;
        RefIsNull 0xd1 "ref.is_null" Plain;
        RefFunc 0xd2 "ref.func" Index(Function) [=> FuncRef];
        TableGrow 0xfc0f "table.grow" Index(Table);
        TableSize 0xfc10 "table.size" Index(Table) [=> I32];
        TableFill 0xfc11 "table.fill" Index(Table);
    }
}
