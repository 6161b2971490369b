// Package listing holds assembly as lines of text with virtual registers, for
// the back ends that write Go assembly directly. It knows no instructions: each
// line says what it reads, what it writes and where control goes next.
package listing

import (
	"fmt"
	"slices"
	"strings"
)

// A Class is a set of registers that can stand in for each other.
type Class struct {
	Kind  string   // for errors, such as "vector"
	Names []string // the first ones are used first
}

// A Register is a virtual register. It prints as its name, once [Function.Allocate] has run.
type Register struct {
	Class  *Class
	group  []*Register // nil unless its name must follow or lead others
	id     int         // in the latest Liveness
	number int         // of its name
}

func (r *Register) members() []*Register {
	if r.group == nil {
		return []*Register{r}
	}
	return r.group
}

// New returns a register.
func (c *Class) New() *Register { return &Register{Class: c} }

// NewGroup returns registers whose names will follow each other in Names.
func (c *Class) NewGroup(n int) []*Register {
	group := make([]*Register, n)
	for i := range group {
		group[i] = &Register{Class: c, group: group}
	}
	return slices.Clone(group)
}

// String returns the name.
func (r *Register) String() string { return r.Class.Names[r.number] }

// Out marks an argument of a line as a register that the line overwrites.
type Out struct{ *Register }

// InOut marks one that the line reads and then changes.
type InOut struct{ *Register }

// A Line is an instruction or a label. It reads its registers before it writes any.
type Line struct {
	// Format and Args give the text, as for fmt.Sprintf. Lines are parted by
	// "\n", and an empty Format prints nothing.
	Format        string
	Args          []any
	Reads, Writes []*Register

	Label string // a name by which jumps find this line, if any
	Jump  string // the Label at which control may go on, if any
	Stops bool   // control never reaches the next line from this one
	// Copy marks a move from Reads[0] to Writes[0]. The two share a name if
	// they can, and the line is then dropped.
	Copy bool
}

// NewLine returns a line that reads each *Register among the arguments, and
// treats each [Out] and [InOut] as they say.
func NewLine(format string, args ...any) *Line {
	l := &Line{Format: format, Args: args}
	for _, arg := range args {
		switch arg := arg.(type) {
		case *Register:
			l.Reads = append(l.Reads, arg)
		case Out:
			l.Writes = append(l.Writes, arg.Register)
		case InOut:
			l.Reads, l.Writes = append(l.Reads, arg.Register), append(l.Writes, arg.Register)
		}
	}
	return l
}

// A Function is the body of one function.
type Function struct {
	Lines  []*Line
	labels int
}

// Emit adds a [NewLine], and returns it so that its other fields can be set.
func (f *Function) Emit(format string, args ...any) *Line {
	l := NewLine(format, args...)
	f.Lines = append(f.Lines, l)
	return l
}

// NewLabel returns a label that starts with a name, and that the function does not have yet.
func (f *Function) NewLabel(name string) string {
	f.labels++
	return fmt.Sprint(name, f.labels)
}

// String returns the text. All but labels, which end with a colon, are indented.
func (f *Function) String() string {
	var text strings.Builder
	for _, l := range f.Lines {
		for part := range strings.Lines(fmt.Sprintf(l.Format, l.Args...)) {
			if part = strings.TrimSuffix(part, "\n"); !strings.HasSuffix(part, ":") {
				text.WriteByte('\t')
			}
			text.WriteString(part + "\n")
		}
	}
	return text.String()
}
