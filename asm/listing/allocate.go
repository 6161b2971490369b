package listing

import (
	"fmt"
	"slices"
)

// Allocate names every register, so that no two that are live at once share a
// name, and drops the copies that this makes needless. It never spills: if the
// names run out, it returns a [Shortage] and leaves the lines as they were.
func (f *Function) Allocate() error {
	live, err := f.Liveness()
	if err != nil {
		return err
	}
	// Joining registers saves moves, but can take more names.
	for _, join := range []bool{true, false} {
		g := newGraph(f.Lines, live)
		for _, l := range f.Lines {
			if join && l.Copy {
				g.join(l.Writes[0], l.Reads[0])
			}
		}
		if err = g.name(); err == nil {
			f.Lines = slices.DeleteFunc(f.Lines, func(l *Line) bool { return l.Copy && l.Reads[0].number == l.Writes[0].number })
			break
		}
	}
	return err
}

// A Shortage is the error for a class whose names have run out.
type Shortage struct{ Class *Class }

func (s Shortage) Error() string {
	return fmt.Sprintf("needs more than %d %s registers at once", len(s.Class.Names), s.Class.Kind)
}

// A graph says which registers must not share a name, and which are named together.
type graph struct {
	registers []*Register
	conflicts []set    // by id, as is the next
	bundles   []bundle // each register has the whole of its own
}

// A bundle is registers whose names lie at fixed offsets from each other.
type bundle map[*Register]int

func newGraph(lines []*Line, live Liveness) *graph {
	g := &graph{live.registers, live.newSets(len(live.registers)), make([]bundle, len(live.registers))}
	for _, r := range g.registers {
		if g.bundles[r.id] != nil {
			continue
		}
		b := bundle{}
		for offset, member := range r.members() {
			b[member], g.bundles[member.id] = offset, b
		}
	}
	for i, l := range lines {
		for _, w := range l.Writes {
			for id := range live.after[i].all() {
				if r := g.registers[id]; !l.Copy || r != l.Reads[0] {
					g.part(w, r)
				}
			}
			for _, r := range l.Writes {
				g.part(w, r)
			}
		}
	}
	return g
}

func (g *graph) part(a, b *Register) {
	if a != b && a.Class == b.Class {
		g.conflicts[a.id].add(b.id)
		g.conflicts[b.id].add(a.id)
	}
}

// join gives two registers one name, unless that would clash or lengthen a group.
func (g *graph) join(a, b *Register) {
	into, from := g.bundles[a.id], g.bundles[b.id]
	if into.width() < from.width() {
		a, b, into, from = b, a, from, into
	}
	if _, together := into[b]; together {
		return
	}
	shift, width := into[a]-from[b], into.width()
	for r, offset := range from {
		if offset+shift < 0 || offset+shift >= width {
			return
		}
		for other, at := range into {
			if at == offset+shift && g.conflicts[r.id].has(other.id) {
				return
			}
		}
	}
	for r, offset := range from {
		into[r], g.bundles[r.id] = offset+shift, into
	}
}

func (b bundle) width() (width int) {
	for _, offset := range b {
		width = max(width, offset+1)
	}
	return width
}

// name gives each bundle the first names that are free. The widest go first, while
// there is room, and otherwise the earliest, which is best for code without jumps.
func (g *graph) name() error {
	widths, named := make([]int, len(g.registers)), make([]bool, len(g.registers))
	for id, b := range g.bundles {
		widths[id] = b.width()
	}
	for _, first := range slices.SortedStableFunc(slices.Values(g.registers), func(a, b *Register) int { return widths[b.id] - widths[a.id] }) {
		if named[first.id] {
			continue
		}
		b, taken := g.bundles[first.id], make([]bool, len(first.Class.Names))
		for r, offset := range b {
			for id := range g.conflicts[r.id].all() {
				if other := g.registers[id]; named[id] && other.number >= offset {
					taken[other.number-offset] = true
				}
			}
		}
		start := slices.Index(taken, false)
		if start < 0 || start+widths[first.id] > len(taken) {
			return Shortage{first.Class}
		}
		for r, offset := range b {
			r.number, named[r.id] = start+offset, true
		}
	}
	return nil
}
