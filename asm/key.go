package main

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// A keyTest finds the source pixels that equal the colour key.
type keyTest struct {
	*kernel
	index   vec // nil if the kernel has no key
	enabled vec // nil unless the key is optional
}

func (k *kernel) newKeyTest() keyTest {
	t := keyTest{kernel: k}
	if k.op.Has(op.Keyed) || k.optionalKey {
		t.index = k.broadcast(k.keyField("index"))
	}
	if k.optionalKey {
		t.enabled = k.broadcast(k.keyField("enabled"))
		if k.tier == kernels.AVX512 {
			t.enabled = k.unary("PABSB", t.enabled) // 0xff becomes 1
		}
	}
	return t
}

func (k *kernel) keyField(name string) operand.Mem {
	m := k.arg("key")
	m.Symbol.Name += "+Key_" + name
	return m
}

// hidden returns 0xff in the lanes that the key hides.
func (t keyTest) hidden(source vec) vec {
	equal := t.binary("PCMPEQB", source, t.index)
	if t.enabled != nil {
		return t.and(equal, t.enabled)
	}
	return equal
}

// shown returns the lanes to draw on AVX-512, or nil for the whole window.
func (t keyTest) shown(source vec, w window) mask {
	if t.index == nil {
		return nil
	}
	const notEqual, notLess = 4, 5
	operands := []operand.Op{imm(notEqual), t.index, source}
	if t.enabled != nil {
		// Every byte is at least 0, and all but the key's is at least 1.
		operands = []operand.Op{imm(notLess), t.enabled, t.xor(source, t.index)}
	}
	if w.inside != nil {
		operands = append(operands, w.inside)
	}
	shown := t.K()
	t.VPCMPUB(append(operands, shown)...)
	return shown
}

// skipIfAll jumps to label if every pixel is hidden.
func (t keyTest) skipIfAll(hidden vec, label operand.LabelRef) {
	bits := t.GP32()
	t.emit("PMOVMSKB", hidden, bits)
	switch t.lanes {
	case 8:
		t.CMPB(bits.As8(), operand.I8(-1))
	case 16:
		t.CMPL(bits, operand.U32(0xffff))
	default:
		t.CMPL(bits, operand.I8(-1))
	}
	t.JE(label)
}
