package arm64

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/blit8/blit8/asm/listing"
)

type register = *listing.Register

// An effect says how freely an instruction can move.
type effect int

const (
	compute   effect = iota // its results depend only on its operands
	loadFixed               // it reads a table or the argument, which no kernel reads after writing
	load                    // it reads pixels or the stack
	store                   // or it prefetches, which is also not to be dropped
	define                  // it gives a register a value, and no other register may stand in for that one
	control                 // a label or a jump: it parts two blocks
)

// An instruction is a line, and what the passes need to know of it. One that
// uses the flags has its comparison in the same line.
//
// Only a copy writes a register that is also written elsewhere.
type instruction struct {
	listing.Line
	effect effect
	loop   bool   // a jump back to the label that starts its loop
	opcode uint32 // for a raw encoding
	// overwrites lists ways to write an instruction whose result takes the place of an operand.
	overwrites []overwrite
}

// An overwrite is the format to use if the result shares the register of Reads[operand].
type overwrite struct {
	operand int
	format  string
}

type code []*instruction

func newCopy(from, to register) *instruction {
	format := "MOVD R%v, R%v"
	if from.Class == vectors {
		format = "VMOV V%v.B16, V%v.B16"
	}
	in := &instruction{Line: *listing.NewLine(format, from, listing.Out{Register: to})}
	in.Copy = true
	return in
}

// isAlias reports whether readers of the instruction's result may read its operand instead.
func (in *instruction) isAlias() bool { return in.Copy && in.effect == compute }

// setRead changes the instruction's nth operand.
func (in *instruction) setRead(n int, r register) {
	in.Reads[n] = r
	for i, arg := range in.Args {
		if _, isRead := arg.(register); !isRead {
			continue
		}
		if n--; n < 0 {
			in.Args[i] = r
			return
		}
	}
}

// key is the same for instructions that do the same to the same operands.
func (in *instruction) key() string {
	key := []byte(in.Format)
	for _, arg := range in.Args {
		switch arg := arg.(type) {
		case register:
			key = fmt.Appendf(key, " %p", arg)
		case listing.Out:
		default:
			key = fmt.Append(key, " ", arg)
		}
	}
	return string(key)
}

func (c code) clone() code {
	clone := make(code, len(c))
	for i, in := range c {
		own := *in
		own.Args, own.Reads = slices.Clone(in.Args), slices.Clone(in.Reads)
		clone[i] = &own
	}
	return clone
}

func (c code) function() *listing.Function {
	f := new(listing.Function)
	for _, in := range c {
		f.Lines = append(f.Lines, &in.Line)
	}
	return f
}

// writes counts the instructions that write each register.
func (c code) writes() map[register]int {
	counts := map[register]int{}
	for _, in := range c {
		for _, r := range in.Writes {
			counts[r]++
		}
	}
	return counts
}

// blocks returns the runs of instructions between labels and jumps.
func (c code) blocks() (blocks []code) {
	for len(c) > 0 {
		end := slices.IndexFunc(c, func(in *instruction) bool { return in.effect == control })
		if end < 0 {
			return append(blocks, c)
		}
		blocks, c = append(blocks, c[:end]), c[end+1:]
	}
	return blocks
}

// A raw is an instruction on three vectors that Go 1.26's assembler lacks.
type raw struct {
	opcode         uint32 // with every register 0
	name           string // as LLVM and GNU tools spell it
	result, source string // the arrangements
}

var (
	bic     = raw{0x4e601c00, "bic", "16b", "16b"}
	urhadd  = raw{0x6e201400, "urhadd", "16b", "16b"}
	uminp   = raw{0x6e20ac00, "uminp", "16b", "16b"}
	umaxp   = raw{0x6e20a400, "umaxp", "16b", "16b"}
	ushl8   = raw{0x6e204400, "ushl", "16b", "16b"}
	ushl16  = raw{0x6e604400, "ushl", "8h", "8h"}
	smull   = raw{0x0e60c000, "smull", "4s", "4h"}
	smull2  = raw{0x4e60c000, "smull2", "4s", "8h"}
	cmgt32  = raw{0x4ea03400, "cmgt", "4s", "4s"}
	uqsub16 = raw{0x6e602c00, "uqsub", "8h", "8h"}
)

// encode turns a raw instruction, whose registers have names, into a word and a comment.
func (in *instruction) encode() {
	word := in.opcode
	for i, r := range []register{in.Writes[0], in.Reads[0], in.Reads[1]} {
		number, _ := strconv.Atoi(r.String()) // every name is a number
		word |= uint32(number) << [...]int{0, 5, 16}[i]
	}
	in.Format = fmt.Sprintf("WORD $0x%08x // %s", word, in.Format)
}
