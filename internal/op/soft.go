package op

// LowestFieldBits has the lowest bit of each field of an index of the default palette.
const LowestFieldBits = 1<<5 | 1<<3 | 1

// Flags that say how SoftDefault weighs the source. With none, it takes sixteenths.
const (
	WeighsFiner   = 1 << iota // in thirty-seconds
	WeighsByTable             // in sixty-fourths, from a table by level
	SparesKey                 // an even mix of the top two reds rounds down
)
