(* The monotone step: an inequality that holds at c, and whose gap grows from c to x. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Bool.
From Ineko Require Import Rules Language Power Syntax Signs Comparing Calculus.
Import ListNotations.
Open Scope R_scope.

(* The side said to be larger minus the other, and how that compares with 0. *)
Definition gap a r b := match r with Less | AtMost => b - a | _ => a - b end%E.
Definition upright r := match r with Less => Greater | AtMost => AtLeast | _ => r end.
Lemma gap_says v a r b : says v (Compare a r b) <-> related (upright r) (value v (gap a r b)) 0.
Proof. destruct r; simpl; lra. Qed.

Definition inequality r := match r with Equal | Unequal => false | _ => true end.
Definition strict r := match r with Less | Greater => true | _ => false end.
Definition weakened r := match r with Less => AtMost | Greater => AtLeast | _ => r end.
Definition mirrored r :=
  match r with Less => Greater | AtMost => AtLeast | AtLeast => AtMost | Greater => Less | _ => r end.
Definition rightward r := match r with Less | AtMost => true | _ => false end.

(* r, L and phi written out as the checker in Rust does it. *)
Definition expand := rebuild (fun e =>
  match e with
  | Ratio => Var 0 / Var 1 | Threshold => Binary Pow $2 (Var 0 / Var 1 - $1) | Apply Phi a => phi_formula Pow a
  | _ => e
  end)%E.

Lemma expand_value v e : all_say v (domain e) -> value v (expand e) = value v e.
Proof.
  unfold expand; induction e as [| | | | | | f a IH | o a IHa b IHb]; try easy; cbn [domain rebuild].
  - intros _; apply raise_nonneg; simpl; lra.
  - intros [A%IH H]%all_say_app; destruct f; simpl; rewrite A; try easy.
    autorewrite with say in H; simpl in H; now rewrite !(raise_nonneg (value v a)), raise_nonneg.
  - intros [A%IHa [B%IHb _]%all_say_app]%all_say_app; simpl; now rewrite A, B.
Qed.

(* What a fact still says once x has moved part of the way back to c. *)
Definition carried x side a :=
  match a with
  | Compare u r w =>
      if negb (depends x u) &&& negb (depends x w) then [a]
      else if expr_beq u (Var x) &&& negb (depends x w) &&& shows (weakened side) (signs_of r) then [Compare u side w]
      else if expr_beq w (Var x) &&& negb (depends x u) &&& shows (weakened side) (signs_of (mirrored r))
      then [Compare w side u] else []
  | HasPower u w => if negb (depends x u) &&& negb (depends x w) then [a] else []
  | Even u | Odd u => if negb (depends x u) then [a] else []
  | ExistsAt _ u => if negb (Nat.ltb x 2) &&& negb (depends x u) then [a] else []
  | Is _ | IsNot _ | Exists _ => if atom_depends x a then [] else [a]
  | _ => []
  end.

Lemma carried_sound v x t side a : strict side = true -> related side t (v x) -> says v a ->
  all_say (update v x t) (carried x side a).
Proof.
  intros S T A; destruct a as [u r w | | | u | u | | u w | | s u | |]; cbn [carried]; try easy;
    try (destruct atom_depends eqn:D; [easy | intros a [<- | []]; now apply atom_independent]);
    repeat match goal with |- all_say _ (if ?test then _ else _) => destruct test eqn:E; [| clear E] end; try easy;
    passed; intros a [<- | []]; rewrite negb_true_iff in *;
    try match goal with H : expr_beq _ _ = true |- _ => apply same_expr in H as -> end;
    cbn [says value] in *; rewrite ?update_at, !independent by easy; try easy;
    try (now destruct x as [| []]); destruct side, r; try discriminate; simpl in *; lra.
Qed.

(* A test that has several ways to pass asks much in vain, so it first gets answers from doubles alone. *)
Definition by_asking C (test : (relation -> expr -> bool) -> bool) :=
  test (fun r e => shows r (resolved C (fast C) e)) ||| test (ask C).

Lemma by_asking_sound v C test : faithful v C -> by_asking C test = true -> exists ask, truthful v ask /\ test ask = true.
Proof.
  intros F [H | H]%orb_prop; (eexists; split; [| exact H]); intros r e; [| now apply ask_sound].
  apply asked, resolved_sound, Enclosure.Fast.sign_sound; apply F.
Qed.

Section Step.
Variables (C : context) (a : expr) (r : relation) (b : expr) (c : expr) (toward : relation) (x : nat) (d : expr).
Notation f := (gap (expand a) r (expand b)).
Notation at_c := (substitute (update Var x c)).
Notation side := (if rightward toward then Less else Greater).
Notation both_strict := (strict r && strict toward).

Definition start_goal := Compare (at_c (expand a)) (if both_strict then weakened r else r) (at_c (expand b)).
Definition slope_goal := Compare d (if both_strict then mirrored side else weakened (mirrored side)) $0.
Definition slope_facts := Compare c side (Var x) :: flat_map (carried x side) (facts C).

(* [inside] holds wherever [slope_facts] do, and [anchored] holds here. *)
Variables inside anchored : list atom.

Definition monotone_applies :=
  let inner := context_of (levels C) inside in let F := simplify f in
  let at_anchor ask r e := negb (mentions (hides x) e) &&& ask r (at_c e) in
  inequality r &&& inequality toward &&& negb (depends x c)
  &&& negb (mentions (hides x) (expand a)) &&& negb (mentions (hides x) (expand b)) &&& negb (mentions (hides x) F)
  &&& all_true C (domain a ++ domain b ++ [Compare c toward (Var x)])
  &&& by_asking inner (fun ask => differentiable ask x F) &&& ask inner Equal (slope x F - d)%E
  &&& by_asking C (fun ask => unbroken ask x F) &&& by_asking (context_of (levels C) anchored) (fun ask => unbroken (at_anchor ask) x F).

Lemma monotone_sound v : faithful v C -> monotone_applies = true -> says v start_goal -> all_say v anchored ->
  (forall w, all_say w slope_facts -> says w slope_goal /\ all_say w inside) -> hold v [Compare a r b].
Proof.
  unfold monotone_applies; intros F [[[[H smooth]%andb_prop same]%andb_prop here]%andb_prop there]%andb_prop
    start at_start slope_holds.
  passed; rewrite negb_true_iff in *.
  match goal with H : all_true _ _ = true |- _ => apply (all_true_sound v _ _ F) in H; autorewrite with say in H;
    destruct H as (A & B & anchor & _) end.
  apply hold_one; split; [now apply all_say_app |].
  assert (inner : forall t, value v c < t < v x \/ v x < t < value v c -> all_say (update v x t) slope_facts).
  { intros t T; assert (related side (value v c) t /\ related side t (v x)) as []
      by (destruct toward; try discriminate; simpl in *; lra).
    apply all_say_cons; split; [cbn [says value]; now rewrite update_at, independent |].
    intros y (z & Z%F & Y)%in_flat_map; revert y Y; apply carried_sound; try easy; now case (rightward toward). }
  assert (exists m, along v x (simplify f) (v x) = along v x (simplify f) (value v c) + m * (v x - value v c) /\
    (value v c = v x \/ related (if both_strict then mirrored side else weakened (mirrored side)) m 0)) as (m & E & M).
  { destruct (Req_dec (value v c) (v x)) as [-> | N]; [exists 0; lra |].
    destruct (mean_value v x (simplify f) _ _ N) as (t & [sloped T]%inner%slope_holds & E).
    - apply (by_asking_sound v _ _ (context_faithful _ _ _ at_start)) in there as (ask & O & there).
      eapply unbroken_sound; [| exact there]; intros r' e [U%negb_true_iff V%O]%andb_prop; now rewrite <- substitute_one.
    - apply (by_asking_sound v _ _ F) in here as (ask & O & here).
      apply (unbroken_sound _ _ _ ask); now rewrite ?update_same.
    - intros t [_ T]%inner%slope_holds; apply (by_asking_sound _ _ _ (context_faithful _ _ _ T)) in smooth as (ask & O & smooth).
      now apply (slope_sound _ _ _ ask).
    - eexists; split; [exact E | right].
      apply (ask_sound _ _ _ _ (context_faithful _ _ _ T)), Rminus_diag_uniq in same.
      unfold along; fold (value (update v x t)) in same; rewrite same; exact sloped. }
  unfold along in E; rewrite update_same, !simplify_value in E.
  unfold start_goal in start; cbn [says value] in *; rewrite !substitute_one in start by easy.
  rewrite <- (expand_value v a A), <- (expand_value v b B); clear slope_holds inner smooth same here there.
  destruct r, toward; try discriminate; simpl in *; destruct M; nra.
Qed.
End Step.
