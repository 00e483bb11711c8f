//! Unicorn has no LoongArch.

impl super::InUnicorn for decoders::loongarch::Loongarch64 {}
