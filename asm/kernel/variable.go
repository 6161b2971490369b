package kernel

import "github.com/blit8/blit8/asm/machine"

// A variable is an integer in a register or, where those run short, on the stack.
type variable struct {
	k        *Kernel
	register machine.Int
	local    machine.Addr
}

func (k *Kernel) spill(n machine.Int) variable {
	v := variable{k: k, local: k.Local(8)}
	k.StoreInt(n, v.local)
	return v
}

// keep makes a variable of a register, which it spills if asked.
func (k *Kernel) keep(n machine.Int, spill bool) variable {
	if spill {
		return k.spill(n)
	}
	return variable{k: k, register: n}
}

func (v variable) get() machine.Int {
	if v.register != (machine.Int{}) {
		return v.register
	}
	return v.k.Int(v.local)
}

// put makes a register from get, which has changed, the variable's value.
func (v variable) put(n machine.Int) {
	if n != v.register {
		v.k.StoreInt(n, v.local)
	}
}

func (v variable) add(value machine.Operand) (sum machine.Int) {
	sum = v.get()
	v.k.AddInt(sum, value)
	v.put(sum)
	return sum
}

// countDown lowers a positive counter, and returns whether it is still positive.
func (v variable) countDown() machine.Condition {
	return v.add(machine.Const(-1)).Is(machine.NotEqual, machine.Const(0))
}

func (v variable) operand() machine.Operand {
	if v.register != (machine.Int{}) {
		return v.register
	}
	return v.local
}
