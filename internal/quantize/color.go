package quantize

// An RGB is an opaque colour: red in the low byte, then green and blue, and 0 in the top
// one. As one word it stays in a register, which an array would not.
type RGB uint32

// Of returns the colour with the given channels.
func Of(r, g, b uint8) RGB { return RGB(r) | RGB(g)<<8 | RGB(b)<<16 }

// Channels is the inverse of Of.
func (c RGB) Channels() (r, g, b uint8) { return uint8(c), uint8(c >> 8), uint8(c >> 16) }

// A channel is the position of its lowest bit.
type channel uint8

const red, green, blue channel = 0, 8, 16

func (c RGB) at(ch channel) int64 { return int64(uint8(c >> (ch & 31))) }

const black, white RGB = 0, 0xffffff

func distance(a, b RGB) int64 {
	dr, dg, db := int64(a&0xff)-int64(b&0xff), int64(a>>8&0xff)-int64(b>>8&0xff), int64(a>>16)-int64(b>>16)
	return dr*dr + dg*dg + db*db
}

// luma weighs the channels as ITU-R BT.601 does.
func (c RGB) luma() uint8 {
	return uint8((299*c.at(red) + 587*c.at(green) + 114*c.at(blue) + 500) / 1000)
}

// A mass is the total weight of some colours, and the weighted sum of each channel.
type mass struct{ weight, r, g, b int64 }

func massOf(c RGB, weight int64) mass {
	return mass{weight, weight * int64(c&0xff), weight * int64(c>>8&0xff), weight * int64(c>>16)}
}

func (m *mass) add(c RGB, weight int64) { *m = m.plus(massOf(c, weight)) }

func (m mass) plus(o mass) mass  { return mass{m.weight + o.weight, m.r + o.r, m.g + o.g, m.b + o.b} }
func (m mass) minus(o mass) mass { return mass{m.weight - o.weight, m.r - o.r, m.g - o.g, m.b - o.b} }

func (m mass) mean() RGB {
	half := m.weight / 2
	return Of(uint8((m.r+half)/m.weight), uint8((m.g+half)/m.weight), uint8((m.b+half)/m.weight))
}

// pull returns how much squared error is saved by standing for m with its own mean, and not with c.
func (m mass) pull(c RGB) int64 {
	r, g, b := m.r-m.weight*int64(c&0xff), m.g-m.weight*int64(c>>8&0xff), m.b-m.weight*int64(c>>16)
	return (r*r + g*g + b*b) / max(m.weight, 1)
}
