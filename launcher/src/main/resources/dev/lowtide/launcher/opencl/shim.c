// The library that the ICD loader opens. It starts a JVM in the client's process, and hands every
// call of the OpenCL API to Driver.call. Shim.java defines these ahead of this text:
//
//   JVM_LIBRARY    the path of libjvm
//   JVM_OPTIONS    its options, as strings between commas
//   FUNCTIONS(F)   F(index, errcode, is_cleanup) for each slot of the dispatch table

#include <dlfcn.h>
#include <errno.h>
#include <jni.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

typedef intptr_t word;

enum { CL_SUCCESS = 0, CL_OUT_OF_RESOURCES = -5, CL_PLATFORM_NOT_FOUND_KHR = -1001 };

// What stands for the position of errcode_ret in a function that has none.
enum { RETURNS_STATUS = -1, RETURNS_POINTER = -2 };

static _Atomic enum { ABSENT, RUNNING, FORKED, ENDED } state;
static JavaVM *jvm;
static jclass driver;
static jmethodID call_method, end_method;
static pthread_key_t attachment;

// The calling thread's way into the JVM, or null if it cannot have one.
static JNIEnv *attach(void) {
  JNIEnv *env = NULL;
  if (state == RUNNING && (*jvm)->GetEnv(jvm, (void **)&env, JNI_VERSION_21) != JNI_OK &&
      (*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) == JNI_OK) {
    pthread_setspecific(attachment, env);
  }
  return env;
}

static void detach(void *env) {
  if (state == RUNNING) (*jvm)->DetachCurrentThread(jvm);
}

static word enter(int index, int errcode, int is_cleanup, word *arguments) {
  int saved = errno;
  JNIEnv *env = attach();
  if (env) {
    word result = (*env)->CallStaticLongMethod(env, driver, call_method, index, (jlong)arguments);
    errno = saved;
    if (!(*env)->ExceptionCheck(env)) return result;
    (*env)->ExceptionClear(env);
  }
  if (errcode == RETURNS_STATUS) {
    return state == ENDED && is_cleanup ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
  }
  if (errcode >= 0 && arguments[errcode]) *(int32_t *)arguments[errcode] = CL_OUT_OF_RESOURCES;
  return 0;
}

// Every parameter of the API is an integer or a pointer, and no function has more than 14. So one
// signature serves all: the words past a function's own are read, and never used.
#define ENTRY(index, errcode, is_cleanup)                                                       \
  static word entry##index(word a, word b, word c, word d, word e, word f, word g, word h,      \
                           word i, word j, word k, word l, word m, word n) {                    \
    return enter(index, errcode, is_cleanup, (word[]){a, b, c, d, e, f, g, h, i, j, k, l, m, n}); \
  }
FUNCTIONS(ENTRY)

#define SLOT(index, errcode, is_cleanup) [index] = entry##index,
static void *const dispatch[] = {FUNCTIONS(SLOT)};

// The native methods of Host.

static void invoke(JNIEnv *env, jclass host, jlong function, jlong a, jlong b, jlong c, jlong d) {
  ((void (*)(word, word, word, word))function)(a, b, c, d);
}

static jboolean is_mapped(JNIEnv *env, jclass host, jlong address, jlong size) {
  word page = address & -(word)getpagesize();
  return msync((void *)page, address + size - page, MS_ASYNC) == 0 || errno != ENOMEM;
}

static int load_driver(JNIEnv *env) {
  JNINativeMethod natives[] = {{"invoke", "(JJJJJ)V", invoke}, {"isMapped", "(JJ)Z", is_mapped}};
  jclass host = (*env)->FindClass(env, "dev/lowtide/launcher/opencl/Host");
  if (!host || (*env)->RegisterNatives(env, host, natives, 2) != JNI_OK) return 0;
  driver = (*env)->NewGlobalRef(env, (*env)->FindClass(env, "dev/lowtide/launcher/opencl/Driver"));
  jmethodID start = driver ? (*env)->GetStaticMethodID(env, driver, "start", "(J)Z") : NULL;
  if (!start) return 0;
  call_method = (*env)->GetStaticMethodID(env, driver, "call", "(IJ)J");
  end_method = (*env)->GetStaticMethodID(env, driver, "end", "()I");
  return (*env)->CallStaticBooleanMethod(env, driver, start, (jlong)dispatch);
}

static void *start_jvm(void *unused) {
  // The JVM's threads inherit this, so the client's signals go to the client's threads.
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, NULL);

  // The JVM reads file names in this thread's encoding, which would be ASCII with no locale set.
  uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));

  void *library = dlopen(JVM_LIBRARY, RTLD_NOW | RTLD_GLOBAL);
  jint (*create)(JavaVM **, void **, void *) = library ? dlsym(library, "JNI_CreateJavaVM") : NULL;
  if (!create) {
    fprintf(stderr, "lowtide: error: %s\n", dlerror());
    return NULL;
  }
  char *words[] = {JVM_OPTIONS};
  JavaVMOption options[sizeof words / sizeof *words] = {0};
  JavaVMInitArgs arguments = {JNI_VERSION_21, sizeof words / sizeof *words, options, JNI_FALSE};
  // The JVM writes to some of them.
  for (int i = 0; i < arguments.nOptions; i++) options[i].optionString = strdup(words[i]);
  JNIEnv *env;
  jint status = create(&jvm, (void **)&env, &arguments);
  if (status != JNI_OK) {
    fprintf(stderr, "lowtide: error: the OpenCL driver cannot start a JVM%s\n",
            status == JNI_EEXIST ? ", since the program has one of its own" : "");
    return NULL;
  }
  if (load_driver(env)) state = RUNNING;
  if ((*env)->ExceptionCheck(env)) (*env)->ExceptionDescribe(env);
  (*jvm)->DetachCurrentThread(jvm);
  return NULL;
}

// A child has none of the JVM's threads.
static void note_fork(void) { state = FORKED; }

// This runs before the JVM's own destructors, after which nothing may enter it.
static void end(int status, void *unused) {
  JNIEnv *env = attach();
  if (!env) return;
  int verdict = (*env)->CallStaticIntMethod(env, driver, end_method);
  state = ENDED;
  // glibc goes on with the other handlers, and ends with the last status that it was given.
  if (status == 0 && verdict != 0) exit(verdict);
}

// The JVM passes on the signals that are not its own. With nobody to take one, it would report the
// program's crash as its own. libjsig keeps sigaction from the JVM's signals, so this goes around it.
static void crash(int number) {
  syscall(SYS_rt_sigaction, number, (long[4]){0}, NULL, sizeof(long));
  raise(number);
}

static void leave_crashes_to_the_program(void) {
  int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  for (int i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    struct sigaction old;
    if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL) {
      sigaction(numbers[i], &(struct sigaction){.sa_handler = crash}, NULL);
    }
  }
}

static void start(void) {
  leave_crashes_to_the_program();
  // The JVM sets the whole process's locale from the environment.
  char *locale = strdup(setlocale(LC_ALL, NULL));
  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 16 << 20);
  pthread_key_create(&attachment, detach);
  if (pthread_create(&thread, &attributes, start_jvm, NULL) == 0) pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
  setlocale(LC_ALL, locale);
  free(locale);
  pthread_atfork(NULL, NULL, note_fork);
  on_exit(end, NULL);
}

static int32_t get_platforms(word capacity, word platforms, word count) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
  return state == RUNNING ? enter(0, RETURNS_STATUS, 0, (word[]){capacity, platforms, count})
                          : CL_PLATFORM_NOT_FOUND_KHR;
}

EXPORT void *clGetExtensionFunctionAddress(const char *name) {
  if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return get_platforms;
  return strcmp(name, "clGetPlatformInfo") == 0 ? dispatch[1] : NULL;
}
