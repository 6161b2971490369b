package listing

import (
	"fmt"
	"slices"
)

// Allocate names every register, so that no two that are live at once share a
// name, and drops the copies that this makes needless. It never spills: if the
// names run out, it returns an error and leaves the lines as they were.
func (f *Function) Allocate() error {
	live, err := f.LiveAfter()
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

// A graph says which registers must not share a name, and which are named together.
type graph struct {
	order     []*Register // by first appearance, which suits code without jumps best
	conflicts map[*Register]Set
	bundles   map[*Register]bundle
}

// A bundle is registers whose names lie at fixed offsets from each other.
type bundle map[*Register]int

func newGraph(lines []*Line, live []Set) *graph {
	g := &graph{conflicts: map[*Register]Set{}, bundles: map[*Register]bundle{}}
	for _, l := range lines {
		for _, r := range slices.Concat(l.Reads, l.Writes) {
			g.add(r)
		}
	}
	for i, l := range lines {
		for _, w := range l.Writes {
			for r := range live[i] {
				if !l.Copy || r != l.Reads[0] {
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

func (g *graph) add(r *Register) {
	if g.bundles[r] != nil {
		return
	}
	members, b := r.group, bundle{}
	if members == nil {
		members = []*Register{r}
	}
	for offset, m := range members {
		b[m], g.bundles[m], g.conflicts[m] = offset, b, Set{}
	}
	g.order = append(g.order, r)
}

func (g *graph) part(a, b *Register) {
	if a != b && a.Class == b.Class {
		g.conflicts[a][b], g.conflicts[b][a] = true, true
	}
}

// join gives two registers one name, unless that would clash or lengthen a group.
func (g *graph) join(a, b *Register) {
	into, from := g.bundles[a], g.bundles[b]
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
		for other := range g.conflicts[r] {
			if at, ok := into[other]; ok && at == offset+shift {
				return
			}
		}
	}
	for r, offset := range from {
		into[r], g.bundles[r] = offset+shift, into
	}
}

func (b bundle) width() (width int) {
	for _, offset := range b {
		width = max(width, offset+1)
	}
	return width
}

// name gives each bundle the first names that are free. The widest go first, while there is room.
func (g *graph) name() error {
	slices.SortStableFunc(g.order, func(a, b *Register) int { return g.bundles[b].width() - g.bundles[a].width() })
	named := Set{}
	for _, first := range g.order {
		if named[first] {
			continue
		}
		b, taken := g.bundles[first], map[int]bool{}
		for r, offset := range b {
			for other := range g.conflicts[r] {
				if named[other] {
					taken[other.number-offset] = true
				}
			}
		}
		start := 0
		for taken[start] {
			start++
		}
		if class := first.Class; start+b.width() > len(class.Names) {
			return fmt.Errorf("needs more than %d %s registers at once", len(class.Names), class.Kind)
		}
		for r, offset := range b {
			r.number, named[r] = start+offset, true
		}
	}
	return nil
}
