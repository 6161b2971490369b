package blit8

func repeatGeneric(dst []uint8, src plane, u, v orbit) (int64, int64) {
	for i := range dst {
		dst[i] = *pixel(src.at, int(v.at>>spanBits)*src.stride+int(u.at>>spanBits))
		if u.at += u.step; u.at >= u.period {
			u.at -= u.period
		}
		if v.at += v.step; v.at >= v.period {
			v.at -= v.period
		}
	}
	return u.at, v.at
}

// traceGeneric copies the pixels along a line that stays within src.
func traceGeneric(dst []uint8, src plane, u, v, du, dv int64) {
	for i := range dst {
		dst[i] = *pixel(src.at, int(v>>gradientBits)*src.stride+int(u>>gradientBits))
		u, v = u+du, v+dv
	}
}
