# A suite for LLVM's test runner whose tests are executed, not only matched as text.
#   lit examples/lit -Dlowtide=./lowtide -Dllc=llc-22
import os
import shlex
import shutil
import tempfile

import lit.formats

config.name = "executed"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
config.test_exec_root = lit_config.params.get("output") or tempfile.mkdtemp(prefix="lit-")

# lit passes on only a few variables.
for name, value in os.environ.items():
    if name in ("HOME", "JAVA_HOME", "XDG_CACHE_HOME") or name.startswith("LOWTIDE_"):
        config.environment[name] = value

for tool in ("lowtide", "llc"):
    wanted = lit_config.params.get(tool, tool)
    path = shutil.which(wanted) or lit_config.fatal(f"{wanted} was not found; name it with -D{tool}=PATH")
    config.substitutions.append(("%" + tool, shlex.quote(os.path.abspath(path))))
