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
		return plainStyle(op.Copy, tierNumbers[0])
	}
	code := o.Key.modifier()
	if o.FlipX {
		code |= op.Flip
	}
	if o.Remap != nil {
		code |= op.Remap | op.Op(o.Key.late)*op.LateKey
	}
	if b := o.Blend; b != nil {
		b.check()
		code |= b.kind
	}
	return style{styleTables{remap: o.Remap, blend: o.Blend}, styleMode{op: code, key: o.Key, tier: resolve(o.Tier)}}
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

// filling returns the style that gives what s would with a source of one index,
// and whether that shows at all. It reads the destination as its source. Only
// a live blend needs the buffer.
func (s style) filling(index uint8, buffer *[256]uint8) (fill style, shows bool) {
	keyed := index
	if s.remap != nil {
		index = s.remap[index]
	}
	if s.op.Has(op.LateKey) {
		keyed = index
	}
	if s.blend != nil {
		return remapStyle(s.blend.row(index, buffer), s.tier), !s.key.hides(keyed)
	}
	return fillStyle(index, s.tier), !s.key.hides(keyed)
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
