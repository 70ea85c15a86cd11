(* Cases on the signs of factors.

   The normal form in Rust may use that x / x is 1 wherever it is defined.  The rules here keep the value
   of Coq's total functions, so they need the sign of x.  Where the facts do not give it, each sign is tried. *)
Set Warnings "-deprecated".
From Coq Require Import ZArith Reals QArith Qround List Lra Lia Bool.
From Ineko Require Import Rules Language Syntax Signs Enclosure Normal Products Facts.
Import ListNotations.
Open Scope R_scope.

(** * Facts that contradict each other *)

Definition fractional C sign b :=
  some (fun k => shows Greater (sign (b - $k)%E) &&& shows Less (sign (b - $(k + 1))%E))
    match fraction (normal (frugal C) (resolve (defs C) b)) with
    | Some c => [Qfloor c]
    | None => map (fun k => Z.of_nat k - 32)%Z (seq 0 64)
    end.

Definition lacks_power C sign a b :=
  shows AtMost (sign a) &&& (shows AtLeast (sign a) ||| fractional C sign b) &&& (shows Less (sign a) ||| shows AtMost (sign b)).

Lemma lacks_power_sound v C sign a b : oracle v sign -> lacks_power C sign a b = true -> ~ has_power (value v a) (value v b).
Proof.
  intros O H; assert (fractional C sign b = true -> ~ whole (value v b)).
  { intros (k & _ & K)%some_spec W; clear H; answers O; unfold whole in W.
    enough (k < Int_part (value v b) < k + 1)%Z by lia; split; apply lt_IZR; lra. }
  unfold lacks_power in H; answers O; intros [| [| []]]; lra || tauto.
Qed.

Definition impossible C :=
  let sign := resolved C (fast C) in
  some (fun fact =>
    match fact with
    | Compare a _ b => some (fun e => is_none (sign e)) [a; b; (a - b)%E]
    | HasPower a b => lacks_power C sign a b
    | _ => false
    end) (facts C).

Lemma impossible_sound v C : faithful v C -> impossible C = true -> False.
Proof.
  intros F (fact & A%F & H)%some_spec.
  assert (O : oracle v (resolved C (fast C))) by (apply resolved_sound, Fast.sign_sound; apply F).
  destruct fact; try easy; [| now apply (lacks_power_sound v) in H].
  apply some_spec in H as (e & _ & H); exact (has_none _ _ (O e) H).
Qed.

(** * Cases *)

(* That e stands in the relation r to 0, in the form from which intervals learn the most. *)
Definition against_zero e r := match e with Binary Sub a b => Compare a r b | _ => Compare e r $0 end.

Lemma against_zero_says v e r : related r (value v e) 0 -> says v (against_zero e r).
Proof. destruct e as [| | | | | | | []]; try easy; destruct r; simpl; lra. Qed.

(* The equation e = 0, solved for a name in which it is linear.  That defines the name. *)
Definition solved C e :=
  flat_map (fun x =>
    let at_ c := normal (frugal C) (rebuild (fun t => if expr_beq t x then c else t) e) in
    let rest := at_ $0 in let slope := normal (frugal C) (at_ $1 - rest)%E in
    if shows Unequal (frugal C slope) &&& shows Equal (exact_sign (frugal C) (slope * x + rest - e)%E)
    then [Compare x Equal (- rest / slope)%E] else []) (distinct (unknowns e)).

Lemma solved_sound v C e : faithful v C -> value v e = 0 -> all_say v (solved C e).
Proof.
  intros (_ & _ & O%frugal_sound) E a (x & _ & A)%in_flat_map; revert A; cbv beta zeta.
  generalize (normal (frugal C) (rebuild (fun t => if expr_beq t x then $0 else t) e)); intros rest.
  generalize (normal (frugal C) (normal (frugal C) (rebuild (fun t => if expr_beq t x then $1 else t) e) - rest)%E); intros slope.
  destruct (_ &&& _) eqn:S; [intros [<- | []] | easy].
  apply andb_prop in S as [N%(asked v _ _ _ O) Z%(asked v _ _ _ (exact_sign_sound v _ O))]; simpl in *.
  replace (- value v rest) with (value v x * value v slope) by lra; now field.
Qed.

(* Two lists of facts, one of which holds: for the first of the terms that may have either sign, or else that may be 0. *)
Definition fork C terms :=
  let first test := find (fun e => mentions unknown e &&& test (fast C e)) terms in
  match first (fun s => below s && above s) with
  | Some e => Some ([against_zero e AtLeast], [against_zero e AtMost])
  | None => match first (fun s => zero s && (below s || above s)) with
            | Some e => Some ([against_zero e Unequal], against_zero e Equal :: solved C e)
            | None => None
            end
  end.

Lemma fork_sound v C terms l m : faithful v C -> fork C terms = Some (l, m) -> all_say v l \/ all_say v m.
Proof.
  intros F; unfold fork; destruct find as [e |]; [| destruct find as [e |]; [| easy]]; intros [= <- <-].
  - destruct (Rle_dec 0 (value v e)); [left | right]; intros a [<- | []]; apply against_zero_says; simpl; lra.
  - destruct (Req_dec (value v e) 0); [right | left]; apply all_say_cons;
      (split; [now apply against_zero_says | now try apply solved_sound]).
Qed.

Section Test.
Variables (about : list expr) (test : (expr -> signs) -> bool).

Definition next_fork C :=
  let exprs := map (resolve (defs C)) about in
  match fork C (flat_map (pivots (fast C) []) exprs) with None => fork C (flat_map unknowns exprs) | found => found end.

Definition passes C :=
  some (fun sign => test (resolved C sign)) [fast C; product_sign (frugal C); exact_sign (frugal C)].

(* It stops at the first case that fails, so a test that cannot pass costs little. *)
Fixpoint in_each_case depth C :=
  match depth, next_fork C with
  | S depth, Some (l, m) =>
      every (fun new => let C := context_of (levels C) (new ++ facts C) in
                        impossible C ||| passes C ||| in_each_case depth C) [l; m]
  | _, _ => false
  end.

Lemma in_each_case_sound v depth : forall C, faithful v C -> in_each_case depth C = true ->
  exists sign, oracle v sign /\ test sign = true.
Proof.
  induction depth as [| depth IH]; intros C F; [easy |]; cbn [in_each_case].
  destruct next_fork as [[l m] |] eqn:N; [intros H | easy].
  assert (exists new, In new [l; m] /\ all_say v new) as (new & I%(every_spec _ _ H) & A).
  { enough (all_say v l \/ all_say v m) as [] by (simpl; eauto); unfold next_fork in N.
    destruct fork eqn:E in N; [rewrite N in E |]; eapply fork_sound; eassumption. }
  assert (G : faithful v (context_of (levels C) (new ++ facts C))) by (apply context_faithful, all_say_app; split; [easy | apply F]).
  clear H; cbv zeta in I; revert G I; generalize (context_of (levels C) (new ++ facts C)); intros D G I; passed.
  - now elim (impossible_sound v D).
  - apply some_spec in I as (sign & R & T); exists (resolved D sign); split; [apply resolved_sound; [easy |] | easy].
    destruct G as (_ & _ & K), R as [<- | [<- | [<- | []]]];
      auto using product_sign_sound, exact_sign_sound, frugal_sound.
    now apply Fast.sign_sound.
  - now apply (IH D).
Qed.

End Test.

Definition by_splitting C about test := impossible C ||| in_each_case about test 10 C.

Lemma by_splitting_sound v C about test : faithful v C -> by_splitting C about test = true ->
  exists sign, oracle v sign /\ test sign = true.
Proof. intros F [[]%(impossible_sound v C F) | H]%orb_prop; now apply (in_each_case_sound about test v 10 C). Qed.
