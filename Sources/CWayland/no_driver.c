// SDL 2 opens no window on Wayland without starting EGL or Vulkan, either of which loads Mesa and
// LLVM where there is no GPU. Of Vulkan it asks only whether two extensions exist, so it is given a
// loader that says so and does nothing else.
//
// That loader is a library in memory with no code, and one symbol whose value is a function here.
// The program can't export the name itself: it would then stand in for the real loader's, which
// some GL drivers use.
#define _GNU_SOURCE
#include <SDL2/SDL.h>
#include <SDL2/SDL_vulkan.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "CWayland.h"

#define ENTRY_POINT "vkGetInstanceProcAddr"

/// VkExtensionProperties.
typedef struct {
  char name[256];
  uint32_t version;
} extension;

static int list_extensions(const char *layer, uint32_t *count, extension *listed) {
  (void)layer;
  static const extension all[] = {{"VK_KHR_surface", 1}, {"VK_KHR_wayland_surface", 1}};
  if (!listed || *count > SDL_arraysize(all)) *count = SDL_arraysize(all);
  if (listed) memcpy(listed, all, *count * sizeof *all);
  return 0;
}

static void *find_function(void *instance, const char *name) {
  (void)instance;
  return strcmp(name, "vkEnumerateInstanceExtensionProperties") ? NULL : list_extensions;
}

typedef struct {
  ElfW(Ehdr) header;
  ElfW(Phdr) segments[3];
  ElfW(Dyn) dynamic[6];
  ElfW(Sym) symbols[2];
  /// The numbers of buckets and of symbols, the one bucket, and a chain for each symbol.
  Elf_Symndx hashes[5];
  char names[1 + sizeof ENTRY_POINT];
} library;

/// The program's own header, from the linker. It names the machine.
extern const ElfW(Ehdr) __ehdr_start;

static void describe(library *self) {
  *self = (library){.header = __ehdr_start,
                    .segments = {{.p_type = PT_LOAD,
                                  .p_flags = PF_R | PF_W,
                                  .p_filesz = sizeof *self,
                                  .p_memsz = sizeof *self,
                                  .p_align = sysconf(_SC_PAGESIZE)},
                                 {.p_type = PT_DYNAMIC,
                                  .p_flags = PF_R | PF_W,
                                  .p_offset = offsetof(library, dynamic),
                                  .p_vaddr = offsetof(library, dynamic),
                                  .p_filesz = sizeof self->dynamic,
                                  .p_memsz = sizeof self->dynamic},
                                 // Without this, loading it would make the stack executable.
                                 {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
                    .dynamic = {{DT_HASH, {offsetof(library, hashes)}},
                                {DT_SYMTAB, {offsetof(library, symbols)}},
                                {DT_SYMENT, {sizeof *self->symbols}},
                                {DT_STRTAB, {offsetof(library, names)}},
                                {DT_STRSZ, {sizeof self->names}}},
                    .symbols[1] = {.st_name = 1,
                                   .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
                                   .st_shndx = SHN_ABS,
                                   .st_value = (uintptr_t)find_function},
                    .hashes = {1, 2, 1, 0, 0},
                    .names = "\0" ENTRY_POINT};
  ElfW(Ehdr) *header = &self->header;
  header->e_type = ET_DYN;
  header->e_phoff = offsetof(library, segments);
  header->e_phnum = SDL_arraysize(self->segments);
  header->e_entry = header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
}

bool fv_wayland_forgo_drivers(void) {
  library image;
  describe(&image);
  int file = memfd_create("no-driver", MFD_CLOEXEC);
  if (file < 0) return false;
  // The file stays open, so that this name never comes to mean another. It has the process's
  // number, since a debugger would take "self" for its own.
  char process[16] = "", path[48];
  if (readlink("/proc/self", process, sizeof process - 1) < 0) strcpy(process, "self");
  snprintf(path, sizeof path, "/proc/%s/fd/%d", process, file);
  if (write(file, &image, sizeof image) == sizeof image && SDL_Vulkan_LoadLibrary(path) == 0) {
    return true;
  }
  close(file);
  return false;
}
