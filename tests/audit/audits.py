"""Audits of the library as it is."""

from motecrypt.lab.audit.auditor import USUAL_SECRETS, audit
from motecrypt.lab.boards import find_board
from motecrypt.lab.subject import subject_kinds
from motecrypt.lab.target import Target

BASIC = ("keygen", "ecdh", "sign")
# The wipe's own calls overwrite at least their return addresses below the zeros.
BELOW_THE_WIPE = 8


def subject_of(name):
    """A curve, or as in rsa-1024."""
    kind, _, value = name.rpartition("-")
    return subject_kinds()[kind or "curve"].parse(value)


def run_audit(
    board, subject, preset, names=(), secrets=USUAL_SECRETS, chosen=None, attacks=False, **options
):
    target = Target(find_board(board), preset, chosen or {}, **options)
    return audit(target, subject_of(subject), names, secrets=secrets, attacks=attacks)


def check(*arguments, secrets=USUAL_SECRETS, **options):
    """The audit passes, and each wipe reaches as deep as any secret went."""
    report = run_audit(*arguments, secrets=secrets, **options)
    faults = [
        f"{name}: {f.message}" for name, op in report.ops.items() for f in op.compared + op.followed
    ]
    for name, verdict in report.ops.items():
        outcome = verdict.outcome
        secret, wiped = outcome.secret_stack_bytes, outcome.wiped_stack_bytes
        if wiped and secret > wiped + BELOW_THE_WIPE:
            faults.append(f"{name}: secrets reach {secret} bytes deep, and the wipe {wiped}")
        assert verdict.findings or outcome.secrets >= secrets
    assert not faults, "\n".join(faults)
    return report
