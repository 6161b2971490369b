package wasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blit8/blit8/asm/listing"
	"github.com/blit8/blit8/asm/machine"
)

// Go's assembler gives a function 16 locals of each type. They are only names:
// the engine that runs the module allocates the real registers.
var integers, vectors = locals("integer", "R"), locals("vector", "V")

func locals(kind, prefix string) *listing.Class {
	class := &listing.Class{Kind: kind}
	for i := range 16 {
		class.Names = append(class.Names, fmt.Sprint(prefix, i))
	}
	return class
}

// code is instructions for the stack machine.
type code []instruction

// An instruction is text, or else it pushes a local.
type instruction struct {
	text string
	get  *listing.Register
}

// seq joins instructions, code, and registers to push.
func seq(parts ...any) (c code) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			c = append(c, instruction{text: part})
		case code:
			c = append(c, part...)
		case machine.Int:
			c = append(c, instruction{get: part.Register.(*listing.Register)})
		case machine.Vec:
			c = append(c, instruction{get: part.Register.(*listing.Register)})
		default:
			panic(fmt.Sprintf("%T is not code", part))
		}
	}
	return c
}

func (c code) reads(r *listing.Register) bool {
	return r != nil && slices.Contains(c, instruction{get: r})
}

// has reports whether an instruction's name contains a word.
func (c code) has(word string) bool {
	return slices.ContainsFunc(c, func(in instruction) bool {
		name, _, _ := strings.Cut(in.text, " ")
		return strings.Contains(name, word)
	})
}

// A statement is code that starts and ends with an empty stack.
type statement struct {
	code   code
	result *listing.Register // if not nil, this takes the value that the code leaves
	depth  int               // of the blocks around it
	flow
}

// flow is how a statement leads to others than the next, as in a listing.Line.
type flow struct {
	label, jump string
	stops       bool
}

func (f *function) emit(parts ...any) *statement {
	s := &statement{code: seq(parts...), depth: f.depth}
	f.statements = append(f.statements, s)
	return s
}

// set emits code that leaves a value, for the register of an Int or a Vec.
func (f *function) set(register any, parts ...any) {
	f.emit(parts...).result = register.(*listing.Register)
}

func (f *function) newInt(parts ...any) machine.Int {
	n := machine.Int{Register: integers.New()}
	f.set(n.Register, parts...)
	return n
}

func (f *function) newVec(parts ...any) machine.Vec {
	v := f.Variable()
	f.set(v.Register, parts...)
	return v
}

// stackify moves each value that is used once into the statement that uses it.
// That makes the module smaller, and the 16 locals enough.
func stackify(statements []*statement) ([]*statement, error) {
	live, err := list(statements).Liveness()
	if err != nil {
		return nil, err
	}
	var kept []*statement
	for i, s := range statements {
		next := s.reach(statements[i+1:])
		if next < 0 {
			kept = append(kept, s)
			continue
		}
		user, get := statements[i+1+next], instruction{get: s.result}
		at := slices.Index(user.code, get)
		if user.code[at+1:].reads(s.result) || user.result != s.result && live.After(i+1+next, s.result) {
			kept = append(kept, s)
			continue
		}
		user.code = slices.Concat(user.code[:at], s.code, user.code[at+1:])
	}
	return kept, nil
}

// reach returns the index of the first of the following statements that reads
// s's result, or -1 if s might give another value there.
func (s *statement) reach(following []*statement) int {
	loads := s.code.has("Load")
	for i, next := range following {
		if next.code.reads(s.result) {
			return i
		}
		if s.result == nil || next.flow != (flow{}) || next.result == s.result || s.code.reads(next.result) || loads && next.code.has("Store") {
			break
		}
	}
	return -1
}

// list writes a line for each statement.
func list(statements []*statement) *listing.Function {
	var body listing.Function
	for _, s := range statements {
		var words []string
		var args []any
		for _, in := range s.code {
			if in.get == nil {
				words = append(words, in.text)
			} else {
				words, args = append(words, "Get %v"), append(args, in.get)
			}
		}
		if s.result != nil {
			words, args = append(words, "Set %v"), append(args, listing.Out{Register: s.result})
		}
		l := body.Emit(wrap(words, strings.Repeat("\t", s.depth)), args...)
		l.Label, l.Jump, l.Stops = s.label, s.jump, s.stops
		l.Copy = s.result != nil && len(s.code) == 1 && s.code[0].get != nil
	}
	return &body
}

// wrap joins instructions, and goes on in lines that are indented a little more.
func wrap(words []string, indent string) string {
	const lineLength = 100
	var text strings.Builder
	lineStart := 0
	for i, word := range words {
		switch {
		case i == 0:
			text.WriteString(indent)
		case text.Len()-lineStart+len(word) > lineLength:
			lineStart = text.Len()
			text.WriteString("\n" + indent + "  ")
		default:
			text.WriteString("; ")
		}
		text.WriteString(word)
	}
	return text.String()
}
