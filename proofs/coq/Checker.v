(* The proof steps of docs/format.md as a function, and the proof that it is sound.

   A generated file states a theorem, gives the same theorem and its evidence as
   data, and lets vm_compute run [check] on them. *)
Set Warnings "-deprecated".
From Coq Require Import NArith Reals List Lra Lia Bool.
From Ineko Require Import Rules Language Syntax Signs Splitting Comparing Calculus MeanValue Monotone Iterate.
Import ListNotations.
Open Scope R_scope.

(** * Statements, in the shape in which they are written *)

Fixpoint conjunction (l : list Prop) := match l with [] => True | [A] => A | A :: l => A /\ conjunction l end.
Fixpoint implication (l : list Prop) (B : Prop) := match l with [] => B | A :: l => A -> implication l B end.

(* The atoms of the first list hold, and in each of the others some atom fails. *)
Definition goal := (list atom * list (list atom))%type.
Definition meaning v given (shown : goal) := implication (map (says v) given)
  (conjunction (map (says v) (fst shown) ++ map (fun l => ~ conjunction (map (says v) l)) (snd shown))).

Lemma conjunction_all l : conjunction l <-> Forall (fun A => A) l.
Proof. induction l as [| A l IH]; [now split |]; rewrite Forall_cons_iff, <- IH; destruct l; simpl; tauto. Qed.
Lemma conjunction_says v l : conjunction (map (says v) l) <-> all_say v l.
Proof. now rewrite conjunction_all, Forall_map, Forall_forall. Qed.
Lemma implication_says v l B : implication (map (says v) l) B <-> (all_say v l -> B).
Proof. induction l as [| a l IH]; simpl; autorewrite with say; tauto. Qed.

Record row := Row { given : list atom; shown : list atom; row_holds : forall v, meaning v given (shown, []) }.

(* Values for the free variables of a row.  The parameters stay as they are. *)
Definition instance (values : list expr) i := match i with S (S (S (S j))) => nth j values $0 | _ => Var i end.

Lemma instance_says v values a :
  says v (substitute_atom (instance values) a) <-> says (fun i => value v (instance values i)) a.
Proof.
  assert (E : forall e, value v (substitute (instance values) e) = value (fun i => value v (instance values i)) e).
  { unfold substitute; induction e as [| | | | | | f a' IH | o a' IHa b IHb]; try easy; cbn [rebuild value];
      now rewrite ?IH, ?IHa, ?IHb. }
  destruct a; cbn [substitute_atom says]; now rewrite ?E.
Qed.

(** * Steps *)

(* [times] stands in the relation [sign] to 0, if there is one. *)
Record term := Term { fact : atom; times : expr; sign : option relation }.

Inductive proof :=
| ByComparing
| Cite (theorem : row) (values : list expr)
| Have (that : list atom) (by_ then_ : proof)
| Cases (left right : expr) (less equal greater : proof)
| Split (term at_ : expr) (below above : proof)
| Absurd (a : atom)
| Combine (terms : list term)
| Monotone (c : expr) (toward : relation) (x : nat) (derivative : expr) (slope anchored : proof)
| MeanValue (centre : list (nat * expr))
| Iterate (greedy_turns orbit_turns : N).

(* Several lemmas in turn, written with no nesting. *)
Definition Lemmas (lemmas : list (list atom * proof)) then_ := fold_right (fun '(that, P) => Have that P) then_ lemmas.

Definition reached v (G : goal) := hold v (fst G) /\ forall l, In l (snd G) -> ~ all_say v l.

Definition by_comparing C (G : goal) := all_true C (with_conditions (fst G)) &&& every (some_false C) (snd G).
Lemma by_comparing_sound v C G : faithful v C -> by_comparing C G = true -> reached v G.
Proof.
  intros F [A B]%andb_prop; split; [now apply (all_true_sound v C) |].
  intros l L; apply (some_false_sound v C l F), (every_spec _ _ B), L.
Qed.

(* The sum of the terms, and its signs. *)
Fixpoint combination C terms : expr * signs :=
  match terms with
  | Term (Compare a r b as fact) times sign :: rest =>
      let '(e, s) := combination C rest in
      ((times * gap a r b + e)%E,
       if is_true C fact then
         sum (product match sign with Some t => if ask C t times then signs_of t else any | None => any end
                (signs_of (upright r))) s
       else any)
  | _ => ($0, signs_of Equal)
  end.

Lemma has_signs_of r x : related r x 0 -> has (signs_of r) x.
Proof. intros H%has_related; now rewrite Rminus_0_r in H. Qed.

Lemma combination_sound v C terms : faithful v C -> has (snd (combination C terms)) (value v (fst (combination C terms))).
Proof.
  intros F; induction terms as [| [[a r b | | | | | | |] times sign] rest IH]; try now apply has_signs_of.
  cbn [combination]; destruct combination as [e s]; cbn [fst snd]; destruct is_true eqn:T; [| easy].
  apply has_sum; [apply has_product | exact IH]; [| now apply has_signs_of, gap_says, (is_true_sound v C)].
  destruct sign as [t |]; [destruct ask eqn:A |]; try easy; now apply has_signs_of, (ask_sound v C).
Qed.

(* A step for a goal that is one comparison.  Both sides must be defined. *)
Definition for_comparison C (G : goal) (step : expr -> relation -> expr -> bool) :=
  match G with ([Compare a r b], []) => all_true C (domain a ++ domain b) &&& step a r b | _ => false end.

Lemma for_comparison_sound v C G step : faithful v C -> for_comparison C G step = true ->
  (forall a r b, all_say v (domain a ++ domain b) -> step a r b = true -> says v (Compare a r b)) -> reached v G.
Proof.
  destruct G as [[| [a r b | | | | | | |] []] []]; try easy; intros F [D%(all_true_sound v _ _ F) S]%andb_prop H.
  split; [apply hold_one; auto | easy].
Qed.

Section Check.
Variable bits : list positive.

Fixpoint check (facts : list atom) (G : goal) (P : proof) :=
  let context := context_of bits in
  match P with
  | ByComparing => by_comparing (context facts) G
  | Cite theorem values =>
      let instances := map (substitute_atom (instance values)) in
      all_true (context facts) (instances (given theorem)) &&& by_comparing (context (instances (shown theorem) ++ facts)) G
  | Have that P Q => check facts (that, []) P &&& check (rev (with_conditions that) ++ facts) G Q
  | Cases a b less equal greater =>
      let defined := domain a ++ domain b in let case r := check (Compare a r b :: defined ++ facts) G in
      all_true (context facts) defined &&& case Less less &&& case Equal equal &&& case Greater greater
  | Split t c P Q => check (Compare t AtMost c :: facts) G P &&& check (Compare c AtMost t :: facts) G Q
  | Absurd a => let l := with_conditions [a] in
      all_true (context facts) l &&& some_false (context facts) l
  | Combine terms => for_comparison (context facts) G (fun a r b =>
      let C := context (domain a ++ domain b ++ facts) in let '(e, s) := combination C terms in
      shows (upright r) s &&& ask C Equal (gap a r b - e)%E)
  | Monotone c toward x d slope anchored => let C := context facts in for_comparison C G (fun a r b =>
      monotone_applies C a r b c toward x d &&& check facts ([start_goal a r b c toward x], []) anchored
      &&& check (slope_facts C c toward x) ([slope_goal r toward d], []) slope)
  | MeanValue centre => let C := context facts in for_comparison C G (fun a r b =>
      inequality r &&& (positive_about C (gap a r b) centre ||| impossible C))
  | Iterate greedy orbit => match G with (l, []) => by_iterating (context facts) greedy orbit l | _ => false end
  end.

Lemma check_sound P : forall v facts G, all_say v facts -> check facts G P = true -> reached v G.
Proof.
  induction P as [| [given shown holds] values | that P IHP Q IHQ | a b P IHP Q IHQ S IHS | t c P IHP Q IHQ | a | terms
                  | c toward x d P IHP Q IHQ | centre | g o];
    intros v facts G H; pose proof (context_faithful v bits facts H) as F; cbn [check].
  - now apply by_comparing_sound.
  - intros [A%(all_true_sound v _ _ F) B]%andb_prop; revert B; apply by_comparing_sound, context_faithful, all_say_app.
    split; [| easy]; intros a (b & <- & B)%in_map_iff; apply instance_says; revert b B; apply conjunction_says.
    cbn [Checker.given Checker.shown] in *; rewrite <- app_nil_r; apply (proj1 (implication_says _ _ _) (holds _)).
    intros a B; now apply instance_says, A, in_map.
  - intros [[A _]%(IHP v _ _ H) B]%andb_prop; revert B; apply IHQ, all_say_app; split; [| easy].
    intros a B%in_rev; now apply A.
  - intros [[[D%(all_true_sound v _ _ F) less]%andb_prop equal]%andb_prop greater]%andb_prop.
    destruct (Rtotal_order (value v a) (value v b)) as [| []];
      [revert less; apply IHP | revert equal; apply IHQ | revert greater; apply IHS]; now rewrite all_say_cons, all_say_app.
  - intros [A B]%andb_prop; destruct (Rle_dec (value v t) (value v c)); [revert A; apply IHP | revert B; apply IHQ];
      apply all_say_cons; split; easy || simpl; lra.
  - now intros [A%(all_true_sound v _ _ F) B%(some_false_sound v _ _ F)]%andb_prop.
  - intros S; apply (for_comparison_sound v _ _ _ F S); intros a r b D; rewrite app_assoc.
    assert (F' := context_faithful v bits _ (proj2 (all_say_app _ _ _) (conj D H))).
    pose proof (combination_sound v _ terms F') as T; destruct combination as [e s].
    intros [A%(shows_sound _ _ _ T) B%(ask_sound v _ _ _ F')]%andb_prop; apply gap_says.
    now replace (value v (gap a r b)) with (value v e) by (simpl in B; lra).
  - intros S; apply (for_comparison_sound v _ _ _ F S); intros a r b _ [[A [B _]%(IHQ v _ _ H)]%andb_prop D]%andb_prop.
    apply hold_one, (monotone_sound _ _ _ _ _ _ _ _ v F A); [now apply hold_one |].
    intros w W; apply hold_one, (IHP w _ _ W D).
  - intros S; apply (for_comparison_sound v _ _ _ F S); intros a r b _ [A B]%andb_prop.
    apply orb_prop in B as [B%(positive_about_sound v _ _ _ F) | []%(impossible_sound v _ F)].
    destruct r; try easy; simpl in *; lra.
  - destruct G as [l []]; [| easy]; now intros A%(by_iterating_sound v _ _ _ _ F).
Qed.
End Check.

(** * Theorems *)

Definition at_values (values : list R) : point := fun i => nth i values 0.

Theorem checked bits values given G P : check bits (rev given) G P = true -> meaning (at_values values) given G.
Proof.
  intros H; apply implication_says; intros A; apply (check_sound _ _ (at_values values)) in H as [H N].
  - apply conjunction_all, Forall_app; rewrite !Forall_map, !Forall_forall; split.
    + now apply all_say_app in H.
    + intros l L; rewrite conjunction_says; auto.
  - intros a B%in_rev; auto.
Qed.

(* A long conjunction is written in groups, because Coq reads each /\ one level deeper on its stack. *)
Theorem checked_in_groups bits values given groups P : check bits (rev given) (concat groups, []) P = true ->
  let v := at_values values in
  implication (map (says v) given) (conjunction (map (fun l => conjunction (map (says v) l)) groups)).
Proof.
  intros H; apply implication_says; intros A; apply (check_sound _ _ (at_values values)) in H as [[_ H]%all_say_app _].
  - apply conjunction_all, Forall_map, Forall_forall; intros l L; apply conjunction_says; intros a B.
    apply H, in_concat; now exists l.
  - intros a B%in_rev; auto.
Qed.
