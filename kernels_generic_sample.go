package blit8

import "github.com/blit8/blit8/internal/op"

// sampleGeneric draws a span, with or without a key and a remap.
func (s *span) sampleGeneric() {
	dst, remap, key := s.dst.row(0, s.count), s.activeRemap(), s.key.orNone()
	src, stride, u, v := s.src.at, s.src.stride, s.u, s.v
	switch {
	case s.kind != op.Sample && s.op == op.Copy:
		for i := range dst {
			dst[i] = *pixel(src, int(v.at&(v.period-1)>>spanBits)*stride+int(u.at&(u.period-1)>>spanBits))
			u.at, v.at = u.at+u.step, v.at+v.step
		}
	case s.kind != op.Sample && s.op == op.Remap:
		for i := range dst {
			dst[i] = remap[*pixel(src, int(v.at&(v.period-1)>>spanBits)*stride+int(u.at&(u.period-1)>>spanBits))]
			u.at, v.at = u.at+u.step, v.at+v.step
		}
	default:
		u, v = u.wrapped(), v.wrapped()
		for i := range dst {
			if index := *pixel(src, int(v.at>>spanBits)*stride+int(u.at>>spanBits)); int(index) != key {
				if remap != nil {
					index = remap[index]
				}
				dst[i] = index
			}
			u.at, v.at = u.next(), v.next()
		}
	}
}

// next returns where a wrapped orbit goes in one step.
func (o orbit) next() int64 {
	n := o.at + o.step - o.period
	return n + o.period&(n>>63)
}

// copyGeneric copies a patch row by row, with or without a key.
func (p *patch) copyGeneric() {
	for y := range p.height {
		if from, to := p.columns(y); from < to {
			traceGeneric(p.dst.moved(from, y).row(0, to-from), p.src, p.u.value(from, y), p.v.value(from, y), p.u.perX, p.v.perX, p.key)
		}
	}
}

// traceGeneric copies the pixels along a line that stays within src.
func traceGeneric(dst []uint8, src plane, u, v, du, dv int64, key Key) {
	if key.enabled == 0 {
		for i := range dst {
			dst[i] = *pixel(src.at, int(v>>gradientBits)*src.stride+int(u>>gradientBits))
			u, v = u+du, v+dv
		}
		return
	}
	for i, d := range dst {
		s := *pixel(src.at, int(v>>gradientBits)*src.stride+int(u>>gradientBits))
		hidden := uint8((uint32(s^key.index) - 1) >> 8) // a branch would often be mispredicted
		dst[i] = s ^ (s^d)&hidden
		u, v = u+du, v+dv
	}
}
