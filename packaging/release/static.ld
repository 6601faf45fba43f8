/* Groups the constant tables that hold addresses by when src/base/os/static_start.c relocates them. */
OVERWRITE_SECTIONS {
	.data.rel.ro : {
		HIDDEN(late_tables = .);
		*/kube/validation/*.o(.data.rel.ro .data.rel.ro.*)
		*libcurl.a:*(.data.rel.ro .data.rel.ro.*)
		*libssl.a:*(.data.rel.ro .data.rel.ro.*)
		*libcrypto.a:*(.data.rel.ro .data.rel.ro.*)
		HIDDEN(kustc_tables = .);
		*libkustc.a:*(.data.rel.ro .data.rel.ro.*)
		HIDDEN(libc_tables = .);
		*(.data.rel.ro .data.rel.ro.*)
	}
}
