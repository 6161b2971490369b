package listing

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// A set has a bit for each register of a function, by its id.
type set []uint64

func (s set) has(id int) bool { return s[id/64]>>(id%64)&1 != 0 }
func (s set) add(id int)      { s[id/64] |= 1 << (id % 64) }
func (s set) remove(id int)   { s[id/64] &^= 1 << (id % 64) }

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Liveness says which values may be read later. It holds until the next analysis of the same registers.
type Liveness struct {
	registers []*Register // by id, which is the order of first appearance
	after     []set       // by line
}

// After reports whether a register of the function is live after the line with an index.
func (l Liveness) After(line int, r *Register) bool { return l.after[line].has(r.id) }

func (l Liveness) newSets(n int) []set {
	size := len(l.registers)/64 + 1
	return slices.Collect(slices.Chunk(make(set, n*size), size))
}

// number gives a register an id, and the rest of its group too.
func (l *Liveness) number(r *Register) {
	if r.id < len(l.registers) && l.registers[r.id] == r {
		return
	}
	for _, member := range r.members() {
		member.id, l.registers = len(l.registers), append(l.registers, member)
	}
}

// Liveness follows every path through the function.
func (f *Function) Liveness() (l Liveness, err error) {
	next, err := f.successors()
	if err != nil {
		return l, err
	}
	for _, line := range f.Lines {
		for _, r := range slices.Concat(line.Reads, line.Writes) {
			l.number(r)
		}
	}
	l.after = l.newSets(len(f.Lines))
	before := l.newSets(len(f.Lines))
	for pass, grown := 0, false; pass < 2 || grown; pass++ { // the first cannot see along jumps back
		grown = false
		for i, after := range slices.Backward(l.after) {
			for _, j := range next[i] {
				for n, word := range before[j] {
					grown = grown || word&^after[n] != 0
					after[n] |= word
				}
			}
			copy(before[i], after)
			for _, r := range f.Lines[i].Writes {
				before[i].remove(r.id)
			}
			for _, r := range f.Lines[i].Reads {
				before[i].add(r.id)
			}
		}
	}
	return l, nil
}

// successors returns the indices of the lines that can run after each.
func (f *Function) successors() ([][]int, error) {
	labels := map[string]int{}
	for i, l := range f.Lines {
		if l.Label != "" {
			labels[l.Label] = i
		}
	}
	next := make([][]int, len(f.Lines))
	for i, l := range f.Lines {
		if !l.Stops && i+1 < len(f.Lines) {
			next[i] = append(next[i], i+1)
		}
		if l.Jump == "" {
			continue
		}
		target, ok := labels[l.Jump]
		if !ok {
			return nil, fmt.Errorf("jump to missing label %s", l.Jump)
		}
		next[i] = append(next[i], target)
	}
	return next, nil
}
