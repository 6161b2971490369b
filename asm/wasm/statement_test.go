package wasm

import (
	"strings"
	"testing"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

func TestValuesStayOnTheStackOnlyWhereThatIsSafe(t *testing.T) {
	const loadAndKeep = "V128Load $0; Set V0"
	for name, test := range map[string]struct {
		then func(m machine.Machine, at machine.Int, use func())
		want string
	}{
		"used once": {func(_ machine.Machine, _ machine.Int, use func()) {
			use()
		}, "V128Load $0; V128Store $0, $16"},
		"used twice": {func(_ machine.Machine, _ machine.Int, use func()) {
			use()
			use()
		}, loadAndKeep},
		"memory changes": {func(m machine.Machine, at machine.Int, use func()) {
			m.StoreInt(at, machine.At(at))
			use()
		}, loadAndKeep},
		"the address changes": {func(m machine.Machine, at machine.Int, use func()) {
			m.AddInt(at, machine.Const(1))
			use()
			m.StoreInt(at, machine.At(at))
		}, loadAndKeep},
		"used in a loop": {func(m machine.Machine, _ machine.Int, use func()) {
			machine.Times(m, "twice", m.Int(machine.Const(2)), use)
		}, loadAndKeep},
	} {
		p := NewProgram("wasm")
		m := p.Function("f", kernels.SIMD128, vectorSize, "job")
		at := m.Int(m.Argument())
		v := m.Load(vectorSize, machine.At(at))
		test.then(m, at, func() { m.Store(v, vectorSize, machine.At(at).Plus(16)) })
		m.Return()
		if text, err := p.Assembly(); err != nil || !strings.Contains(string(text), test.want) {
			t.Errorf("%s: want %q, got %v and\n%s", name, test.want, err, text)
		}
	}
}
