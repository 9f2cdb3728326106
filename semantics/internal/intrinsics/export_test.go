package intrinsics

// Signatures returns the signature of every intrinsic in the tables, by its name without types.
func Signatures() map[string]string {
	all := map[string]string{}
	for _, f := range families {
		for name, r := range f.rows() {
			all[f.prefix+name] = r.signature
		}
	}
	return all
}
