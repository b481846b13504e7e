"""Runs every command up to its limits, and compares the estimates with what is measured.

Each job has a size, which grows until kybos refuses it. At that edge the estimate is the limit, so
the largest peak and time on the way say how good the estimate is. Then a far larger job must be
refused at once under the default limits. Arguments keep only the jobs that contain one of them.
"""

import os
import random
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

BIN = Path(os.environ.get("KYBOS_BIN", Path(__file__).parents[2] / "build/bin")).resolve()
MEMORY = 50e6
WORK = 1e9
MOST_PEAK = 1.5
MOST_TIME = 3
AT_ONCE = 2  # Seconds, where the default limit stands for 60

# A command line in which N is the size, a size to start from, and a hopeless size. A word in
# capitals is a file of that size. Commands whose work no limit foresees have no hopeless size.
JOBS = [
    ("dist Nd6 --exact", 1000, 10**6),
    ("dist dN", 10**5, 10**10),
    ("dist Nd{1,2,4,9}+Nd{1,3,4,7} --exact", 200, 10**5),
    ("dist Nd{1,1000,1000000,1000000000}", 20, 10**4),
    ("dist 20d{1..N,1:2}+d{1,5,9}*dN", 500, 10**8),
    ("dist (dN)d6 --exact", 200, 10**5),
    ("dist (dN)d10 --exact", 200, 10**5),
    ("dist d(dN)", 500, 10**5),
    ("dist dN*dN", 300, 10**5),
    ("dist dN/dN", 1000, 10**6),
    ("dist max(Nd6,Nd8)-min(Nd6,Nd8) --exact", 200, 10**6),
    ("dist x=dN;y=dN;max(x,y)*x-y", 200, 10**5),
    ("dist Nd20kh50", 100, 10**7),
    ("dist 10000d20khN", 10, 5000),
    ("dist 100dNkh50", 20, 10**5),
    ("dist Nd20dh10dl10", 40, 10**4),
    ("dist {Nd6,Nd8,dN}kh2", 50, 10**6),
    ("dist Nd6!kh5", 10, 10**6),
    ("dist d100! --depth N", 50, 10**4),
    ("dist (n)d20 --set n=1..N", 100, 10**4),
    ("dist 2000d6+n --set n=1..N", 2, 10**4),
    ("dist 'a=0; b=0; for i in 1..20 {a=a+dN; b=b+dN} a*b'", 5, 10**4),
    ("dist 'p=pool(Nd20); nth(p,1)+(p kh3)-straight(p)'", 5, 10**4),
    ("dist 'p=pool(Nd6); for i in 1..d2 {p=pool(p kh(N-1), d6)} p'", 5, 10**4),
    ("dist 'x=1; while x>0 and x<N {x=x+d{-1,1:2}} x'", 200, None),
    ("dist 'a=N; b=N; while a>0 and b>0 {w=d3-1; a=a-w; b=b-2+w} a'", 50, None),
    ("dist 's=0; n=0; while s<N {s=s+(dN>s); n=n+1} n'", 10, None),
    ("dist Nd6 --arithmetic float", 10**6, 10**13),
    ("dist (dN)d6 --arithmetic float", 1000, 10**7),
    ("dist Nd20*Nd20 --arithmetic float", 50, 10**6),
    ("dist 'x=N; y=N; while min(x,y)>0 and max(x,y)<2*N {x=x+d3-2; y=y+d3-2} x'", 20, 10**4),
    (
        "dist 'x=0; y=0; z=0; while max(x,y,z,-x,-y,-z)<N {s=d6; x=x+(s==1)-(s==2);"
        " y=y+(s==3)-(s==4); z=z+(s==5)-(s==6)} x'",
        8,
        1000,
    ),
    ("dist 'a=N; b=N; while a>0 and b>0 {a=a-d8*(d2-1); b=b-d8*(d2-1)} a'", 100, 10**5),
    ("dist 'n=1; while dN>1 {n=n+1} n' --arithmetic float", 1000, None),
    ("same Nd6 Nd8 --exact", 1000, 10**6),
    ("tune '(n)d20' --set n=1..N --like 3d6", 100, 10**4),
    ("throws dN dN", 300, 10**5),
    ("simulate Nd6 --trials 1000 --seed 1", 1000, None),
    ("matrix DICE", 100, None),
    ("matrix efron --dice N", 500, 10**6),
    ("matrix oskar --rounds N", 500, 10**6),
    ("reversal grime --max-dice N", 50, 10**5),
    ("reversal DICE", 30, None),
    ("counter DICE --opponents 3 --format csv", 30, None),
    ("counter DICE --opponents 5 --table summary", 30, 3000),
    ("counter efron --opponents 2 --dice 1..N", 100, 10**4),
    ("contest efron --rounds N", 50, 10**4),
    ("contest oskar --rounds N", 50, 10**4),
    ("contest efron --dice N", 200, 10**6),
    ("contest DICE", 50, None),
    ("orders DICE --table summary", 30, None),
    ("orders dN dN 2dN 3dN", 100, 10**9),
    ("game DICE", 50, None),
    ("game efron --dice N", 500, 10**6),
    ("game --payoff PAYOFFS", 50, None),
    ("fair LOG --seed 1", 4, 10**4),
    ("fair ROLLS --model dN --seed 1", 10**4, 10**10),
    ("fair --counts 19,14,18,12,17,20 --trials N", 10**5, 10**12),
    ("power --model dN --bias 0.1", 10**4, 10**10),
    ("power --model Nd6 --actual Nd6+1 --exact", 100, 10**6),
    ("relabel Nd12 --table summary", 6, 30),
    ("relabel Nd12 --format csv", 4, 30),
    ("relabel 2dHIGHLY --table summary", 3, 20),
    ("construct munoz-perera N", 100, 10**6),
    ("construct paley PRIME", 50, 10**6),
    ("construct paley PRIME --fewest", 50, 10**6),
    ("construct cycle N", 500, 10**9),
    ("construct tournament PAIRS", 50, None),
    ("search cycle --dice 3 --faces N --time 0.2 --seed 1", 10, None),
    ("search tournament PAIRS --faces 5 --time 0.2 --seed 1", 50, None),
    ("search players 3 --dice PRIME --faces 5 --time 0.2 --seed 1", 50, 10**6),
    ("census --faces 6 --max-value N --sum 40", 10, None),
    ("census --faces N --max-value 30", 4, 100),
    ("census --faces N --distinct", 8, 100),
    ("random-dice sequence --faces N", 6, 100),
    ("random-dice free --faces N", 8, 100),
    ("census --faces 20 --max-value 20 --trials N --seed 1", 10**5, 10**15),
    ("report DICE --trials 100 --seed 1 --format csv", 100, None),
    ("report dN d6 --trials 100 --seed 1 --format csv", 10**4, 10**10),
]
# The time of these goes by the limits on rolls and on rows, so only their memory is compared.
ROLLING_JOBS = [
    ("roll d6 --times N", 10**5, 10**12),
    ("simulate dN --trials 3e6 --seed 1 --table counts --format csv", 10**5, None),
    ("simulate dN*1000003 --trials 1e6 --seed 1 --save run", 10**4, None),
    ("simulate dN+n --set n=1..20 --trials 1e6 --seed 1", 10**4, None),
    ("census --faces 6 --max-value N --table cycles --format csv", 4, 100),
    ("merge TALLY", 10**4, None),
]


def lines(size, line):
    return "\n".join(map(line, range(size))) + "\n"


def numbers(chance, count, highest):
    return " ".join(str(chance.randint(1, highest)) for _ in range(count))


def saved_tally(size):
    job = ["simulate", f"d{size}", "--trials", str(3 * size), "--seed", "1", "--table", "test"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tally")
        subprocess.run([BIN / "kybos", *job, "--save", path], capture_output=True, check=True)
        return path.read_text()


FILES = {
    "DICE": lambda n, chance: lines(n, lambda i: f"D{i}: {numbers(chance, 6, 30)}"),
    "PAYOFFS": lambda n, chance: lines(n, lambda i: numbers(chance, n, 99)),
    "PAIRS": lambda n, chance: lines(n, lambda i: f"D{i} beats D{(i + 1) % n}"),
    "LOG": lambda n, chance: (
        "die,result\n" + lines(70 * n, lambda i: f"p{i // 70}x,{chance.randint(1, 6)}")
    ),
    "ROLLS": lambda n, chance: lines(2000, lambda i: numbers(chance, 1, min(n, 10**4))),
    "TALLY": lambda n, chance: saved_tally(n),
}
HIGHLY_COMPOSITE = [12, 24, 36, 48, 60, 72, 96, 120, 144, 180, 240, 288, 360, 420, 504, 720, 840]


def paley_prime(size):
    prime = size + 3 - size % 4
    while any(prime % divisor == 0 for divisor in range(3, int(prime**0.5) + 1)):
        prime += 4
    return prime


@dataclass
class Run:
    refused: bool
    misestimated: bool  # The program's own measurement stopped it
    peak: float
    seconds: float


def run(job, size, *limits):
    with tempfile.TemporaryDirectory() as folder:
        words = []
        for word in shlex.split(job):
            if word in FILES:
                Path(folder, word).write_text(FILES[word](size, random.Random(size)))
            elif "PRIME" in word:
                word = str(paley_prime(size))
            elif "HIGHLY" in word:
                word = word.replace("HIGHLY", str((HIGHLY_COMPOSITE + [5040] * size)[size]))
            else:
                word = word.replace("N", str(size))
            words.append(word)
        # A child's peak starts from its parent's, so GNU time stands between Python and kybos.
        timed = ["/usr/bin/time", "-f", "%M %U %S", "timeout", "30", BIN / "kybos"]
        done = subprocess.run(
            [*timed, *words, *map(str, limits)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            cwd=folder,
        )
    kilobytes, user, system = map(float, done.stderr.split()[-3:])
    has_limit = done.returncode == 3 or "must be from" in done.stderr
    assert has_limit or done.returncode in (0, 1, 124), f"{job}, N = {size}: {done.stderr}"
    refused = has_limit or done.returncode == 124 or "made no test" in done.stderr
    return Run(refused, "than its estimate" in done.stderr, 1024 * kilobytes, user + system)


def up_to_the_edge(job, size, *limits):
    """Every run on the way to the largest size that is accepted, and that size."""
    runs, accepted, refused = [], 0, None
    while size > accepted and (refused is None or refused > 1.2 * accepted) and len(runs) < 10:
        runs.append(run(job, size, *limits))
        if runs[-1].refused:
            refused = size
        else:
            accepted = size
        size = 2 * size if refused is None else (accepted + refused) // 2
    return runs, accepted


def check(job, start, hopeless, idle):
    by_memory, largest = up_to_the_edge(job, start, "--max-memory", MEMORY, "--max-work", 2 * WORK)
    rolls = (job, start, hopeless) in ROLLING_JOBS
    by_work, longest = ([], 0) if rolls else up_to_the_edge(job, start, "--max-work", WORK)
    peak = max(each.peak - idle for each in by_memory) / MEMORY
    time = max((each.seconds for each in by_work), default=0) / (WORK / 1e9)
    refusal = run(job, hopeless) if hopeless else Run(True, False, 0, 0)
    faults = [
        name
        for name, found in {
            "PEAK": peak > MOST_PEAK,
            "ESTIMATE": any(each.misestimated for each in by_memory),
            "TIME": time > MOST_TIME,
            "REFUSAL": not refusal.refused or refusal.seconds > AT_ONCE,
        }.items()
        if found
    ]
    figures = f"{largest:>9} {peak:5.2f} {longest:>9} {time:5.2f} {refusal.seconds:7.2f}"
    print(f"{job[:52]:52} {figures}", *faults, flush=True)
    return not faults


def main(wanted):
    idle = run("dist d6", 0).peak
    jobs = [
        job for job in JOBS + ROLLING_JOBS if not wanted or any(word in job[0] for word in wanted)
    ]
    print(f"Idle: {idle / 1e6:.1f} MB. Peak and time are multiples of the limit.")
    print(f"{'job':52} {'N at 50M':>9} {'peak':>5} {'N at 1e9':>9} {'time':>5} {'refusal':>7}")
    with ThreadPoolExecutor(min(os.cpu_count(), 4)) as pool:
        passed = list(pool.map(lambda job: check(*job, idle), jobs))
    print(f"{sum(passed)} of {len(passed)} jobs keep their limits.")
    return all(passed)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
