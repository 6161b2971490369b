package kernel

import (
	"cmp"
	"fmt"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Loop is for long rows.
//
// Unless it is masked, a row ends with a full turn that overlaps the one
// before. That turn is computed first and stored last, so that no pixel is
// blended twice, even in place.
type Loop struct {
	Lanes    int
	Piece    int  // pixels in a window, if the step takes more than a vector at once
	Unroll   int  // windows in a turn, if more than one
	Masked   bool // a mask cuts the last window short
	Prefetch Prefetch
}

func (l Loop) piece() int { return cmp.Or(l.Piece, l.Lanes) }
func (l Loop) turn() int  { return l.piece() * cmp.Or(l.Unroll, 1) }

// Outline implements [Shape].
func (l Loop) Outline() Outline {
	widths := From(l.turn())
	if l.Masked {
		widths = Any
	}
	return Outline{Name: fmt.Sprint("Loop", l.turn(), l.Prefetch), Argument: "job", Lanes: l.Lanes, Widths: widths}
}

// Emit implements [Shape].
func (l Loop) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		full := k.NewWindow(l.piece())
		l.Prefetch.start(r)
		tail, first := l.moveToTail(r, full)
		body := func() { l.emitBody(r, s, full, first) }
		r.each(func() {
			tails := l.windows(r, tail, column{}, column{})
			if l.Masked || k.Op.PixelSize() > 1 && !k.Op.Has(op.Keyed) { // nothing is read twice
				body()
				s.Run(tails...)()
				return
			}
			store := s.Run(tails...)
			body()
			store()
		})
	})
}

// moveToTail points the rows at their last turn, so that the loop can count up
// to zero. It returns that turn's window, and the column of the first turn.
func (l Loop) moveToTail(r *Rows, full Window) (tail Window, first machine.Int) {
	tail, before := full, r.Int(r.Width)
	if l.Masked {
		width := r.Int(before)
		r.SubInt(before, machine.Const(1))
		r.AndInt(before, machine.Const(-l.turn()))
		r.SubInt(width, before)
		tail = r.NewMaskedWindow(l.piece(), width)
	} else {
		r.SubInt(before, machine.Const(l.turn()))
	}
	r.SetAddress(r.Dst, machine.At(r.Dst).Indexed(before, r.Op.PixelSize()))
	if !r.Flips() { // otherwise the tail's source is at the left end already
		r.AddInt(r.Src, before)
		if r.Op.ReadsThird() {
			r.AddInt(r.Third, before)
		}
	}
	r.Negate(before)
	return tail, before
}

// emitBody writes all of a row but its last turn.
func (l Loop) emitBody(r *Rows, s Step, full Window, first machine.Int) {
	x := r.Int(first)
	turns := func() {
		to, from := column{index: x}, column{index: x}
		if r.Flips() {
			from = column{r.Int(r.Width), -l.turn()}
		}
		r.Loop("vector", func() machine.Condition {
			for _, w := range l.windows(r, full, to, from) {
				s.Run(w)()
			}
			if r.Flips() {
				r.SubInt(from.index, machine.Const(l.turn()))
			}
			r.AddInt(x, machine.Const(l.turn()))
			return x.Is(machine.Less, machine.Const(0))
		})
	}
	if r.Widths.Narrowest > l.turn() {
		turns()
	} else {
		r.If("tail", x.Is(machine.NotEqual, machine.Const(0)), turns)
	}
}

// windows emits the prefetch for one turn, and returns its windows.
func (l Loop) windows(r *Rows, w Window, to, from column) (windows []Window) {
	for x := 0; x < l.turn(); x += l.piece() {
		srcX := x
		if r.Flips() {
			srcX = l.turn() - l.piece() - x
		}
		windows = append(windows, w.Over(r.place(column{to.index, to.constant + x}, column{from.index, from.constant + srcX})))
	}
	l.Prefetch.advance(windows[0])
	return windows
}
