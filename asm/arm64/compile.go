package arm64

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/blit8/blit8/asm/listing"
)

// compile runs the passes. Hoisting and scheduling both take registers, so it
// hoists as much as will fit, and then schedules as freely as still fits.
func (c code) compile() (text string, err error) {
	c = c.simplify()
	for limit := (budget{integers: math.MaxInt, vectors: math.MaxInt}); ; {
		hoisted, taken := c.clone().hoist(limit)
		text, err := hoisted.allocate(modestLookahead)
		var shortage listing.Shortage
		if errors.As(err, &shortage) && taken[shortage.Class] > 0 {
			limit[shortage.Class] = taken[shortage.Class] - 1
			continue
		}
		if err != nil {
			return hoisted.allocate(1)
		}
		for lookahead := 8 * modestLookahead; lookahead > modestLookahead; lookahead /= 2 {
			if freer, err := hoisted.allocate(lookahead); err == nil {
				return freer, nil
			}
		}
		return text, nil
	}
}

// modestLookahead is enough to alternate two chains of instructions.
const modestLookahead = 4

// allocate returns the text of the code, scheduled, and with its registers named.
func (c code) allocate(lookahead int) (text string, err error) {
	c = c.clone()
	for _, block := range c.blocks() {
		block.schedule(lookahead)
	}
	if c, err = c.chooseOverwrites(); err != nil {
		return "", err
	}
	f := c.function()
	if err := f.Allocate(); err != nil {
		return "", err
	}
	c = slices.DeleteFunc(c, func(in *instruction) bool { return !slices.Contains(f.Lines, &in.Line) })
	c.unifyNames()
	for _, block := range c.blocks() {
		block.schedule(lookahead) // again, for the copies that have stayed
	}
	for _, in := range c {
		if in.opcode != 0 {
			in.encode()
		}
	}
	return c.function().String(), nil
}

// unifyNames makes allocated code use one register for each name. Its copies become ordinary instructions.
func (c code) unifyNames() {
	first := map[string]register{}
	for _, in := range c {
		in.Copy, in.Writes = false, slices.Clone(in.Writes)
		for _, registers := range [][]register{in.Reads, in.Writes} {
			for i, r := range registers {
				name := r.Class.Kind + r.String()
				first[name] = cmp.Or(first[name], r)
				registers[i] = first[name]
			}
		}
	}
}

// chooseOverwrites gives each instruction that overwrites an operand a copy of
// it. It prefers one that is not needed again, whose copy will vanish.
func (c code) chooseOverwrites() (chosen code, err error) {
	live, err := c.function().Liveness()
	if err != nil {
		return nil, err
	}
	for i, in := range c {
		if in.overwrites != nil {
			isSpare := func(o overwrite) bool { return !live.After(i, in.Reads[o.operand]) }
			o := in.overwrites[max(slices.IndexFunc(in.overwrites, isSpare), 0)]
			chosen = append(chosen, newCopy(in.Reads[o.operand], in.Writes[0]))
			in.Format = o.format
			in.setRead(o.operand, in.Writes[0])
		}
		chosen = append(chosen, in)
	}
	return chosen, nil
}
