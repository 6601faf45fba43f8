#include "base/os/static_start.h"

#ifdef STATIC_MUSL

#include <elf.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/core/memory.h"

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

/* The linker defines these. Being hidden, they can be reached before anything is relocated. */
#pragma GCC visibility push(hidden)
extern Elf64_Ehdr __ehdr_start;
extern const Elf64_Dyn _DYNAMIC[];
extern char late_tables[], kustc_tables[], libc_tables[];
#pragma GCC visibility pop

int main(int argc, char **argv);
int __libc_start_main(int (*run)(int argc, char **argv), int argc, char **argv);
void start_libc(long *stack);

#ifdef __x86_64__
__asm__(".text; .globl static_start; static_start:"
	"xor %ebp, %ebp; mov %rsp, %rdi; and $-16, %rsp; call start_libc");
#else
__asm__(".text; .globl static_start; static_start:"
	"mov x29, #0; mov x30, #0; mov x0, sp; b start_libc");
#endif

/* The guard of the stack protector does not exist until libc has started. */
#define BEFORE_LIBC __attribute__((no_stack_protector))

static char *image(void)
{
	return (char *)&__ehdr_start;
}

BEFORE_LIBC static size_t dynamic_value(Elf64_Sxword tag)
{
	const Elf64_Dyn *entry = _DYNAMIC;

	while (entry->d_tag != tag && entry->d_tag != DT_NULL)
		entry++;
	return entry->d_un.d_val;
}

/* Relocates [start, end). A static program has only relative relocations, sorted by address. */
BEFORE_LIBC static void relocate(uintptr_t start, uintptr_t end)
{
	uintptr_t base = (uintptr_t)&__ehdr_start;
	const Elf64_Rela *all = (const Elf64_Rela *)(base + dynamic_value(DT_RELA));
	size_t count = dynamic_value(DT_RELASZ) / sizeof(*all), first = 0;

	for (size_t limit = count; first < limit;) {
		size_t middle = first + (limit - first) / 2;

		if (base + all[middle].r_offset < start)
			first = middle + 1;
		else
			limit = middle;
	}
	for (size_t i = first; i < count && base + all[i].r_offset < end; i++)
		*(uintptr_t *)(base + all[i].r_offset) = base + (uintptr_t)all[i].r_addend;
}

static char *page_of(char *address)
{
	return address - (uintptr_t)address % (uintptr_t)getpagesize();
}

static void protect(char *start, const char *end, int access)
{
	if (mprotect(page_of(start), (size_t)(end - page_of(start)), access) != 0)
		out_of_memory();
}

/* Copying the pages in one call is cheaper than a fault for each. Linux before 5.14 declines. */
static void relocate_tables(char *start, const char *end)
{
	madvise(page_of(start), (size_t)(end - page_of(start)), MADV_POPULATE_WRITE);
	relocate((uintptr_t)start, (uintptr_t)end);
}

static int start_kustc(int argc, char **argv)
{
	const Elf64_Phdr *segments = (const Elf64_Phdr *)(image() + __ehdr_start.e_phoff);

	relocate_tables(kustc_tables, libc_tables);
	for (const Elf64_Phdr *each = segments; each < segments + __ehdr_start.e_phnum; each++)
		if (each->p_type == PT_GNU_RELRO)
			protect(image() + each->p_vaddr, image() + each->p_vaddr + each->p_memsz,
				PROT_READ);
	return main(argc, argv);
}

/* The stack holds the number of arguments, and then the arguments. */
BEFORE_LIBC void start_libc(long *stack)
{
	relocate(0, (uintptr_t)late_tables);
	relocate((uintptr_t)libc_tables, UINTPTR_MAX);
	__libc_start_main(start_kustc, (int)stack[0], (char **)(stack + 1));
}

static void relocate_late_tables(void)
{
	protect(late_tables, kustc_tables, PROT_READ | PROT_WRITE);
	relocate_tables(late_tables, kustc_tables);
	protect(late_tables, kustc_tables, PROT_READ);
}

void static_start_finish(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, relocate_late_tables);
}

#endif
