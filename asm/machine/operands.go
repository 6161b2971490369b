package machine

// An Int is a general register. Only the back end that made it looks inside.
// The zero Int, Vec and Mask are no register.
type Int struct{ Register any }

// A Vec is a vector register.
type Vec struct{ Register any }

// A Mask is a set of lanes, on machines that have [Masks].
type Mask struct{ Register any }

// An Operand is an [Int], a [Const], or the 64-bit word at an [Addr].
type Operand interface{ operand() }

// A Const is a number that fits 32 bits with its sign.
type Const int

func (Int) operand()   {}
func (Const) operand() {}
func (Addr) operand()  {}

// An Addr is the address Base + Index×Scale + Fields + Offset.
type Addr struct {
	Base, Index Int
	Scale       int    // 1, 2, 4 or 8, if there is an Index
	Fields      string // a sum of the names that go_asm.h gives to offsets, or ""
	Offset      int
}

// At returns the address in a register.
func At(base Int) Addr { return Addr{Base: base} }

// Field returns the address of a field of the struct at a. The layout is
// written once, in Go, and reaches the assembly by name through go_asm.h.
//
// A back end may read a field early, even out of an If, so a kernel never reads one that it writes.
func (a Addr) Field(structType, name string) Addr {
	if a.Fields != "" {
		a.Fields += "+"
	}
	a.Fields += structType + "_" + name
	return a
}

// After returns the address just past the struct at a.
func (a Addr) After(structType string) Addr { return a.Field(structType, "_size") }

// Plus returns a + n.
func (a Addr) Plus(n int) Addr {
	a.Offset += n
	return a
}

// Indexed returns a + index×scale. An Addr has only one index.
func (a Addr) Indexed(index Int, scale int) Addr {
	a.Index, a.Scale = index, scale
	return a
}

// Len returns the address of the length of the slice at a.
func (a Addr) Len() Addr { return a.Plus(8) }

// A Condition compares a register with an operand, where it is used.
type Condition struct {
	A        Int
	Relation Relation
	B        Operand
}

// A Relation is a way to compare integers.
type Relation int

// The relations, in pairs of opposites.
const (
	Equal Relation = iota
	NotEqual
	Less    // signed
	AtLeast // signed
	Below   // unsigned
	NotBelow
	HasAny // some bit is set in both
	HasNone
)

// Not returns the opposite condition.
func (c Condition) Not() Condition { return Condition{c.A, c.Relation ^ 1, c.B} }

// Is returns the condition "n r operand".
func (n Int) Is(r Relation, operand Operand) Condition { return Condition{n, r, operand} }

// Times emits a body that runs as often as a positive counter says, and uses the counter up.
func Times(m Machine, name string, counter Int, body func()) {
	m.Loop(name, func() Condition {
		body()
		m.SubInt(counter, Const(1))
		return counter.Is(NotEqual, Const(0))
	})
}
