package arm64

import (
	"slices"
	"strings"
)

// latency returns about how many cycles an in-order core takes to give an instruction's result.
func (in *instruction) latency() int {
	switch {
	case in.Copy || len(in.Writes) == 0:
		return 0
	case in.Writes[0].Class == vectors:
		return 5 + len(in.Writes)
	case in.effect != compute || len(in.Reads) > 0 && in.Reads[0].Class == vectors || strings.HasPrefix(in.Format, "MUL"):
		return 4
	}
	return 2
}

// A task is an instruction that waits for its turn.
type task struct {
	*instruction
	followers []follower
	waitsFor  int // how many tasks
	ready     int // the time at which its operands will be
	urgency   int // the longest delay from it to the end of the block
}

type follower struct {
	*task
	delay int
}

// Time is counted in instructions, of which an in-order core starts up to two a cycle.
const issueWidth = 2

// tasks returns a block's instructions, with the order that they must keep.
func (c code) tasks() []*task {
	var tasks []*task
	var lastStore *task
	var loads []*task // since then
	writer, readers := map[register]*task{}, map[register][]*task{}
	order := func(first, second *task, delay int) {
		if first != nil && first != second {
			first.followers = append(first.followers, follower{second, delay * issueWidth})
			second.waitsFor++
		}
	}
	for i, in := range c {
		t := &task{instruction: in}
		for _, r := range in.Reads {
			if w := writer[r]; w != nil {
				order(w, t, w.latency())
			}
			readers[r] = append(readers[r], t)
		}
		// A variable's next value can share its register only if it is made after the last use of this one.
		replaced := in.Writes
		for _, later := range c[i+1:] {
			if later.isAlias() && slices.Contains(in.Writes, later.Reads[0]) {
				replaced = slices.Concat(replaced, later.Writes)
			}
		}
		for _, r := range replaced {
			for _, reader := range readers[r] {
				order(reader, t, 0)
			}
		}
		for _, r := range in.Writes {
			order(writer[r], t, 0)
			writer[r], readers[r] = t, nil
		}
		switch in.effect {
		case load:
			order(lastStore, t, 0)
			loads = append(loads, t)
		case store:
			for _, earlier := range append(loads, lastStore) {
				order(earlier, t, 0)
			}
			lastStore, loads = t, nil
		}
		tasks = append(tasks, t)
	}
	for _, t := range slices.Backward(tasks) {
		for _, f := range t.followers {
			t.urgency = max(t.urgency, f.delay+f.urgency)
		}
	}
	return tasks
}

// schedule reorders a block so that few instructions wait for the one before.
// It looks only so far past the first that is left, because each that it moves up takes a register.
func (c code) schedule(lookahead int) {
	left, now := c.tasks(), 0
	for i := range c {
		best := left[0]
		for _, t := range left[:min(lookahead, len(left))] {
			sooner := max(best.ready, now) - max(t.ready, now)
			if t.waitsFor == 0 && (sooner > 0 || sooner == 0 && t.urgency > best.urgency) {
				best = t
			}
		}
		c[i], left = best.instruction, slices.DeleteFunc(left, func(t *task) bool { return t == best })
		start := best.ready
		if !best.Copy { // which mostly vanishes
			start = max(now, start)
			now = start + 1
		}
		for _, f := range best.followers {
			f.waitsFor, f.ready = f.waitsFor-1, max(f.ready, start+f.delay)
		}
	}
}
