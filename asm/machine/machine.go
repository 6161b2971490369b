// Package machine says what a kernel may ask of an instruction set. Package
// kernel writes every kernel against it, and each back end implements it.
//
// It shares operations, not instructions: a method promises only what all the
// instruction sets can do cheaply. Control flow is structured, because
// WebAssembly has no jumps. Every machine is little-endian, with 64-bit integers.
package machine

import "github.com/blit8/blit8/kernels"

// A Program is an assembly file under construction.
type Program interface {
	// Function starts a function, whose one parameter is a pointer to the named
	// struct of the root package. Its vectors have lanes bytes in use.
	Function(name string, tier kernels.Tier, lanes int, argument string) Machine
	// Assembly returns the file. It adds runKernel(arg unsafe.Pointer, k kernel),
	// which calls function k, counted from 1 in the order that they were started.
	Assembly() ([]byte, error)
}

// A Machine emits one function. Registers are without number, until the back
// end finds that too many are in use at once and generation fails.
type Machine interface {
	Integers
	Control
	Vectors
	Tables
	Bits
	Sampling
	// Masks returns nil unless the machine can load and store single lanes.
	Masks() Masks
}

// Integers is the work of the general registers. Operations change their first
// operand in place.
type Integers interface {
	// Argument returns the function's parameter, which must not be changed.
	Argument() Int
	// Int returns a new register that holds a value.
	Int(value Operand) Int
	// AddressOf returns a new register that holds an address.
	AddressOf(address Addr) Int
	// LoadInt returns an unsigned number of 1, 2 or 4 bytes from memory.
	LoadInt(from Addr, size int) Int
	// StoreInt writes all 64 bits of a register.
	StoreInt(n Int, to Addr)
	// Local reserves bytes on the stack, aligned to 8, that start with any value.
	// Its address takes no fields, and one of 8 bytes is only for StoreInt and as an Operand.
	Local(size int) Addr
	Set(to Int, value Operand)
	// SetIf is Set under a condition that is hard to predict, and takes no Const.
	SetIf(c Condition, to Int, value Operand)
	// SetAddress sets a register to an address, and reads no memory.
	SetAddress(to Int, address Addr)
	AddInt(to Int, value Operand)
	SubInt(from Int, value Operand)
	MulInt(to Int, value Operand)
	AndInt(to Int, value Operand)
	// ShiftInt moves bits left, or right if by is negative. Zeros come in.
	ShiftInt(n Int, by int)
	Negate(n Int)
	// Prefetch hints that memory will soon be read. Any address is harmless.
	Prefetch(address Addr)
}

// Control is conditions and loops. The names are for labels.
type Control interface {
	// If emits a body that runs only when the condition holds.
	If(name string, c Condition, body func())
	// IfElse emits a body for each outcome. The first should be the more common.
	IfElse(name string, c Condition, body, otherwise func())
	// Loop emits a body that runs once, and again while the condition that it returns holds.
	Loop(name string, body func() Condition)
	// AlignLoop marks the next loop as one whose speed may depend on its address.
	AlignLoop()
	// Return ends the function.
	Return()
}

// Vectors is the work of the vector registers, on bytes unless a name says
// otherwise. Operations return a new register, and leave their operands alone.
// Lanes beyond those in use hold anything.
type Vectors interface {
	// Lanes returns how many bytes of each vector are in use.
	Lanes() int
	// Load reads a power of two of bytes, and no more, from each address. The
	// 1, 2, 4 or 8 pieces lie side by side from lane 0.
	Load(size int, pieces ...Addr) Vec
	// Store undoes Load, for up to 4 pieces.
	Store(v Vec, size int, pieces ...Addr)
	// Repeat returns 1, 4 or 16 bytes from memory, repeated across a vector.
	Repeat(size int, from Addr) Vec
	// Splat returns a constant in every lane.
	Splat(b byte) Vec
	// Constant returns a vector whose byte i is the low byte of value(i).
	Constant(value func(i int) int) Vec
	// Variable returns a register that holds nothing until it is assigned.
	Variable() Vec
	// Assign overwrites a register, so that it can carry a value out of an If or round a Loop.
	Assign(to, from Vec)

	And(a, b Vec) Vec
	// AndByte is And with a constant, which may need no register.
	AndByte(a Vec, b byte) Vec
	// AndNot returns a &^ b.
	AndNot(a, b Vec) Vec
	Or(a, b Vec) Vec
	Xor(a, b Vec) Vec
	Add(a, b Vec) Vec
	// Average returns (a + b + 1) / 2, without overflow.
	Average(a, b Vec) Vec
	// Shift16 moves the bits of each 16-bit word left, or right if n is negative.
	Shift16(v Vec, n int) Vec
	// NewShift16 is Shift16 by the 64-bit count in memory, which is under 16.
	NewShift16(count Addr, right bool) func(Vec) Vec
	// Equal returns 0xff in the lanes where a equals b, and 0 in the others.
	Equal(a, b Vec) Vec
	// Select returns yes where the condition is 0xff, and no where it is 0.
	Select(condition, yes, no Vec) Vec
	// NotAll holds unless every lane in use of a result of Equal is 0xff.
	NotAll(condition Vec) Condition
	// AllBelow holds if every lane is under a power of two. It may look at lanes beyond those in use.
	AllBelow(v Vec, limit int) Condition
	// Zip alternates the elements, of 1, 2 or 4 bytes, in the low (0) or high (1)
	// half of the first 16 lanes of a and b.
	Zip(size, half int, a, b Vec) Vec
	// Transpose takes as many whole vectors as each has elements of 8 bytes or
	// more, and returns vectors of all their first elements, all their second, and so on.
	Transpose(vectors []Vec) []Vec
	// NewMirror returns a function that moves lane i to i^x if flips has MirrorX,
	// and to i^y if it has MirrorY. x+1 and x+y+1 are powers of two.
	NewMirror(x, y int) func(v Vec, flips Int) Vec
	// NewReverser emits the set-up of a function that mirrors each piece of a vector.
	NewReverser(piece int) func(Vec) Vec
	// NewInterleaver emits the set-up for joining 2 or 4 planes of bytes into pixels.
	NewInterleaver(planes int) Interleaver

	// Add32 adds 32-bit words.
	Add32(a, b Vec) Vec
	// DotPairs multiplies signed 16-bit words, and adds each two neighbours into 32 bits.
	DotPairs(a, b Vec) Vec
	// KeepLeast32 lowers each 32-bit word of a register to v's. Like Max32, it
	// takes only words from 1<<23 to 0x7f7f7f7f, which order the same as floats.
	KeepLeast32(least, v Vec)
	Max32(a, b Vec) Vec
}

// The flips for NewMirror, spaced so that they can be offsets into a table of vectors.
const MirrorX, MirrorY Const = 64, 128

// An Interleaver joins planes of bytes into pixels.
type Interleaver interface {
	// Spread puts lanes in the order that Interleave needs. Doing that once to
	// the indices is cheaper than doing it to each plane.
	Spread(v Vec) Vec
	// Interleave returns the first n vectors of pixels.
	Interleave(planes []Vec, n int) []Vec
}

// Tables is lookups, whose best algorithm differs from machine to machine. Each
// New method emits a set-up, and returns what emits one lookup. None reads
// outside its table, whatever the lanes beyond those in use hold.
type Tables interface {
	// Shuffle looks indices under 16 up in a table of 16 bytes, as Repeat(16)
	// makes. In a wider vector, each 16 lanes have their own.
	Shuffle(table, indices Vec) Vec
	// NewLookup looks the same indices up in each of some 256-byte tables.
	NewLookup(tables ...Addr) func(indices Vec) []Vec
	// NewShortLookup is NewLookup for tables of 16, 32 or 64 bytes. An index past the end gives 0.
	NewShortLookup(entries int, tables ...Addr) func(indices Vec) []Vec
	// NewPairLookup reads table[256×s + d].
	NewPairLookup(table Int) Mixer
	// NewFieldLookup does a separable blend, by the root package's fieldTables.
	NewFieldLookup(fields Int) Mixer
	// Pick returns the bytes of a window in memory, of 16 bytes or a whole
	// vector, at the given offsets. An offset outside it gives any byte.
	Pick(window Addr, size int, offsets Vec) Vec
}

// A Mixer combines a vector of source pixels with one of destination pixels.
type Mixer func(s, d Vec) Vec

// Bits is for work on just some lanes, which their top bits choose.
type Bits interface {
	// SelectByTop returns yes where the condition has its top bit set, and no elsewhere.
	SelectByTop(condition, yes, no Vec) Vec
	// TopBits returns a number whose bit i is the top bit of lane i, for the lanes in use.
	TopBits(v Vec) Int
	// TakeLowestBit clears the lowest set bit of a register and returns its place, or 64 if there is none.
	TakeLowestBit(n Int) Int
	// StoreByte writes the low byte of a register.
	StoreByte(n Int, to Addr)
}

// Masks is loads and stores of single lanes. The zero Mask stands for all of them.
type Masks interface {
	// First returns the lowest n lanes, for n up to a whole vector.
	First(n Int) Mask
	// FromBits returns the lanes whose bits are set.
	FromBits(n Int) Mask
	// LoadOnly is Load of one piece, but touches only some lanes and clears the others.
	LoadOnly(lanes Mask, size int, from Addr) Vec
	// Keep clears the lanes outside a mask.
	Keep(lanes Mask, v Vec) Vec
	// StoreOnly is Store of one piece of some pixels, which the mask counts from first.
	StoreOnly(pixels Mask, first, pixelSize int, v Vec, size int, to Addr)
	// NewRowReverser is NewReverser for the lowest n lanes.
	NewRowReverser(n Int) func(Vec) Vec
	// NewDiffer returns a function that finds the lanes of a mask in which v
	// differs from key. If enabled is given and is 0, they all do.
	NewDiffer(key, enabled Vec) func(v Vec, within Mask) Mask
}
