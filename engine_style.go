package blit8

import "github.com/blit8/blit8/internal/op"

// A style says what to do with pixels, wherever they are. It is in two parts
// because the compiler keeps a struct in registers only up to four fields.
type style struct {
	styleTables
	styleMode
}

type styleTables struct {
	remap  *[256]uint8 // if op has Remap
	blend  *Blend      // if op is a blend
	colors *Expander   // if op is an expansion
}

type styleMode struct {
	op    op.Op
	key   Key
	index uint8 // what Fill stores
	tier  tier
}

// style returns how o draws, and panics if it cannot. o may be nil.
func (o *Options) style() style {
	if o == nil {
		o = &opaqueCopy
	}
	return o.styleOf(o.operation(), resolve(o.Tier))
}

// The compiler inlines the parts of style, but not the whole. The calls for a
// few pixels use the parts, which saves a sixth of their time.

func (o *Options) operation() op.Op {
	code := o.Key.modifier()
	if o.FlipX {
		code |= op.Flip
	}
	if o.Remap != nil {
		code |= o.Key.remapModifiers()
	}
	if b := o.Blend; b != nil {
		b.check()
		code |= b.kind
	}
	return code
}

func (o *Options) styleOf(code op.Op, t tier) style {
	return style{styleTables{remap: o.Remap, blend: o.Blend}, styleMode{op: code, key: o.Key, tier: t}}
}

// plainStyle returns the style of an operation that needs no tables.
func plainStyle(o op.Op, t tier) style { return style{styleMode: styleMode{op: o, tier: t}} }

// remapStyle returns the style that only remaps.
func remapStyle(remap *[256]uint8, t tier) style {
	return style{styleTables{remap: remap}, styleMode{op: op.Remap, tier: t}}
}

// fillStyle returns the style that stores one index.
func fillStyle(index uint8, t tier) style {
	return style{styleMode: styleMode{op: op.Fill, index: index, tier: t}}
}

// without returns s less some modifiers.
func (s style) without(modifiers op.Op) style {
	if s.op &^= modifiers; !s.op.Has(op.Keyed) {
		s.key = Key{} // kernels that serve with and without a key go by this
	}
	return s
}

// source returns what o's remap makes of an index, and whether the key shows it.
func (o *Options) source(index uint8) (remapped uint8, shows bool) {
	if remapped = index; o.Remap != nil {
		if remapped = o.Remap[index]; o.Key.late != 0 {
			index = remapped
		}
	}
	return remapped, !o.Key.hides(index)
}

// tinting returns the remap that gives the pixels of a Tint. Only one with a
// remap of its own needs the buffer.
func (s style) tinting(buffer *[256]uint8) style {
	tint := s.blend.line
	if s.op.Has(op.Remap) {
		join := newJob(remapStyle(tint, s.tier), rect{len(buffer), 1, planeOf(buffer[:], 0), planeOf(s.remap[:], 0)})
		join.runRemap()
		tint = buffer
	}
	s.op, s.remap = s.op.WithKind(op.Copy)|op.Remap, tint
	return s
}
