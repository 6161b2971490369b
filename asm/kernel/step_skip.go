package kernel

// SkipHidden branches around the windows of a keyed expansion that the key hides
// wholly, and so saves fetching their colours from the destination. It stores
// at once, which is safe because expanding a pixel twice does no harm.
func SkipHidden(step StepMaker) StepMaker {
	return func(k *Kernel) Step {
		key, s := k.NewKeyTest(), step(k)
		return Step{Drain: s.Drain, Window: func(w Window) func() {
			k.If("hidden", k.NotAll(key.Hidden(w.Source())), func() { s.Run(w)() })
			return nil
		}}
	}
}
